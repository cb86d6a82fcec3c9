# scripts/with installs whatever a recipe needs, into a cache outside the checkout.
WITH := scripts/with
PORT ?= 8080
# `make dist PROFILE=dev` builds sooner and runs slower.
PROFILE ?= web

WEB := RUSTC_WORKSPACE_WRAPPER=$(CURDIR)/scripts/rustc-for-web

.PHONY: run dev dist test test-rust test-browser lint bench bench-page

run: ## Build the app and serve it
	$(WEB) $(WITH) trunk -- trunk serve --offline --cargo-profile web --port $(PORT)

dev: ## The same, with quick rebuilds
	$(WITH) trunk -- trunk serve --offline --port $(PORT)

dist: ## Write the static site and the single file to dist/
	$(if $(filter web,$(PROFILE)),$(WEB)) $(WITH) trunk -- trunk build --offline --cargo-profile $(PROFILE)
	node scripts/package.mjs target/site dist

test: test-rust test-browser ## Run every test

test-rust:
	cargo test --locked

test-browser: dist
	$(WITH) node chromium -- playwright test --config tests/browser

bench: dist ## Time automatic ARIMA and ETS beside the peers, on FILES or else on simulated series
	cargo build --locked --release
	$(WITH) node chromium -- node bench/models.mjs $(FILES)

bench-page: dist ## Time the page against its budgets
	$(WITH) node chromium -- node bench/page.mjs $(FILES)

lint: ## Check formatting, lints and types
	$(WITH) linters -- cargo fmt --check
	cargo clippy --locked --all-targets -- --deny warnings
	$(WITH) wasm -- cargo clippy --locked --all-targets --target wasm32-unknown-unknown -- --deny warnings
	cd bench/peers/anofox && cargo fmt --check && cargo clippy --locked --all-targets --target-dir ../../../target/anofox -- --deny warnings
	$(WITH) linters -- shellcheck scripts/with scripts/rustc-for-web .ci/run bench/peers/run
	$(WITH) python_linters -- ruff check --no-cache bench
	$(WITH) python_linters -- mypy --strict --ignore-missing-imports --cache-dir target/mypy bench/peers/nixtla.py
	$(WITH) node -- eslint --config tests/browser/eslint.config.mjs bench public scripts tests/browser
	$(WITH) node -- tsc --project tests/browser
