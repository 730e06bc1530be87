//! The project file, its history and its text form.
