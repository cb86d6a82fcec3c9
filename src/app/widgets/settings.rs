//! A value that controls read and change a field at a time.

use leptos::prelude::*;

pub(in crate::app) struct Settings<T: Send + Sync + 'static> {
    pub(in crate::app) current: Memo<T>,
    replace: Callback<T>,
}

impl<T: Send + Sync> Clone for Settings<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Settings<T> {}

impl<T: Clone + Send + Sync> Settings<T> {
    pub(in crate::app) fn new(current: Memo<T>, replace: impl Fn(T) + Send + Sync + 'static) -> Self {
        Self { current, replace: Callback::new(replace) }
    }

    pub(in crate::app) fn get<U: Send + Sync + 'static>(
        self,
        field: impl Fn(&T) -> U + Send + Sync + 'static,
    ) -> Signal<U> {
        Signal::derive(move || field(&self.current.read()))
    }

    pub(in crate::app) fn set<U>(self, assign: impl Fn(&mut T, U)) -> impl Fn(U) {
        move |value| {
            let mut settings = self.current.get_untracked();
            assign(&mut settings, value);
            self.replace.run(settings);
        }
    }

    /// The settings of one field.
    pub(in crate::app) fn part<U: Clone + PartialEq + Send + Sync>(self, field: fn(&mut T) -> &mut U) -> Settings<U> {
        Settings::new(
            Memo::new(move |_| field(&mut self.current.get()).clone()),
            self.set(move |whole, part| *field(whole) = part),
        )
    }
}
