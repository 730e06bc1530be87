//! Why there is no chart.

#[derive(Debug, thiserror::Error)]
pub enum ChartError {
    #[error("There is nothing to draw: no value is a number.")]
    NothingToDraw,
    #[error("The chart could not be drawn: {0}")]
    Render(String),
}

impl ChartError {
    pub(crate) fn render(cause: impl std::fmt::Display) -> Self {
        Self::Render(cause.to_string())
    }
}
