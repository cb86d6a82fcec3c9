# scripts/with installs whatever a recipe needs, into a cache outside the checkout.
WITH := scripts/with
PORT ?= 8080
# `make dist PROFILE=dev` builds sooner and runs slower.
PROFILE ?= release

.PHONY: run dev dist test test-rust test-browser lint

run: ## Build the app and serve it
	$(WITH) trunk -- trunk serve --offline --release --port $(PORT)

dev: ## The same, with quick rebuilds
	$(WITH) trunk -- trunk serve --offline --port $(PORT)

dist: ## Write the static site and the single file to dist/
	$(WITH) trunk -- trunk build --offline --cargo-profile $(PROFILE)
	node scripts/package.mjs target/site dist

test: test-rust test-browser ## Run every test

test-rust:
	cargo test --locked

test-browser: dist
	$(WITH) node chromium -- playwright test --config tests/browser

lint: ## Check formatting, lints and types
	$(WITH) linters -- cargo fmt --check
	cargo clippy --locked --all-targets -- --deny warnings
	$(WITH) wasm -- cargo clippy --locked --all-targets --target wasm32-unknown-unknown -- --deny warnings
	$(WITH) linters -- shellcheck scripts/with .ci/run
	$(WITH) node -- eslint --config tests/browser/eslint.config.mjs scripts tests/browser
	$(WITH) node -- tsc --project tests/browser
