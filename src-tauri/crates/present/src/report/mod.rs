//! A page as data: text, tiles, tables, pictures and controls, which one component of the window draws.
//!
//! Every choice made on a page is an entry of its [`Options`]. The window keeps them and sends them with each request.

mod action;
mod plain;
pub mod plots;
mod table;
mod tile;
mod widget;

pub use action::{Action, Button, ButtonIcon, Effect};
pub use plain::{Plain, plain};
use serde::Serialize;
pub use table::{ReportCell, ReportRow, RowStyle};
pub use tile::{SampleTiles, Tile, TileLook};
use ts_rs::TS;
pub use widget::{Options, Widget, WidgetKind, choices};

use crate::Picture;
use crate::explain::Explanation;

/// What a simulation found.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Report {
    /// These share a line with the progress bar.
    pub status: Vec<Block>,
    pub blocks: Vec<Block>,
    /// It is from a few runs only, and the window should now ask for all of them.
    pub is_estimate: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Block {
    Text {
        text: String,
        style: TextStyle,
    },
    Tiles {
        tiles: Vec<Tile>,
        look: TileLook,
    },
    /// A tile's value alone, as in a cell.
    Value {
        tile: Box<Tile>,
    },
    Table {
        label: String,
        rows: Vec<ReportRow>,
    },
    Picture(PictureBlock),
    Widget(Widget),
    Button(Button),
    Explanation {
        explanation: Box<Explanation>,
    },
    Group {
        layout: GroupLayout,
        /// For screen readers. A field shows it too.
        label: String,
        blocks: Vec<Block>,
    },
    /// The engine's report of this key, which runs as a job of its own. `before` and `after` stand around its
    /// status, and are shown even while it runs or if it fails.
    Report {
        key: String,
        before: Vec<Block>,
        after: Vec<Block>,
    },
    Embedded {
        view: Embedded,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TextStyle {
    Plain,
    Strong,
    Soft,
    Hint,
    /// A hint on what can be clicked, or on where things stand, which only the window shows.
    Tip,
    Label,
    Title,
    Code,
    Chip,
    Info,
    Good,
    Warning,
    /// A warning in a box.
    Banner,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GroupLayout {
    Stack,
    /// A stack under a rule.
    Section,
    /// Side by side, equally wide.
    Columns,
    /// Side by side, on one line.
    Row,
    /// Side by side, on as many lines as it takes.
    Wrap,
    /// A row of controls under the group's label.
    Field,
    /// The group's label, a control, and whatever follows, in line with the groups above and below.
    Line,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PictureBlock {
    pub picture: Picture,
    /// Before the legend.
    pub header: Vec<Block>,
    /// In pixels. Without it, the picture takes the height that is left.
    pub height: Option<u32>,
    /// The width and height under which it scrolls instead of shrinking.
    pub min_size: Option<(u32, u32)>,
    /// The option that holds the index of the picked item, if items can be picked.
    pub pick: Option<String>,
}

/// A part of a scenario's page that the window draws from the scenario's form, or by a view of its own.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Embedded {
    /// The key is that of a setting or of a whole section.
    Settings {
        key: String,
    },
    /// A section's settings, small enough to share a line.
    InlineSettings {
        section: String,
    },
    /// A setting that gives rows. `level` is the setting that may give them their level.
    Lineup {
        key: String,
        level: String,
        has_waves: bool,
    },
    /// What keeps the scenario from running, unless that is said beside a setting of this tab.
    Fault,
    /// What the check of the scenario found, each with the ways to mend it.
    Findings,
    Replay,
    Placement,
}

/// Leaves out a text that is only the label of the control after it, since [`Widget::setting`] says that too.
pub(crate) fn without_repeats(blocks: &[Block]) -> impl Iterator<Item = &Block> {
    let is_label = |at: usize| matches!(&blocks[at..], [Block::Text { text, .. }, Block::Widget(it), ..] if *text == it.label);
    (0..blocks.len()).filter(move |at| !is_label(*at)).map(|at| &blocks[at])
}

impl TextStyle {
    pub fn of(self, text: impl Into<String>) -> Block {
        Block::Text { text: text.into(), style: self }
    }
}

impl GroupLayout {
    pub fn of(self, blocks: impl IntoIterator<Item = Block>) -> Block {
        self.named("", blocks)
    }

    pub fn named(self, label: &str, blocks: impl IntoIterator<Item = Block>) -> Block {
        Block::Group { layout: self, label: label.to_owned(), blocks: blocks.into_iter().collect() }
    }
}

impl Block {
    pub fn report(key: &str, before: Vec<Self>) -> Self {
        Self::Report { key: key.to_owned(), before, after: Vec::new() }
    }

    pub fn settings(key: &str) -> Self {
        Embedded::Settings { key: key.to_owned() }.into()
    }
}

impl PictureBlock {
    /// Under its title.
    pub fn of(picture: Picture) -> Self {
        let header = vec![TextStyle::Label.of(&picture.title)];
        Self { picture, header, height: None, min_size: None, pick: None }
    }

    pub fn height(self, pixels: u32) -> Self {
        Self { height: Some(pixels), ..self }
    }

    pub fn under(self, header: impl IntoIterator<Item = Block>) -> Self {
        Self { header: header.into_iter().collect(), ..self }
    }
}

impl From<PictureBlock> for Block {
    fn from(picture: PictureBlock) -> Self {
        Self::Picture(picture)
    }
}

impl From<Embedded> for Block {
    fn from(view: Embedded) -> Self {
        Self::Embedded { view }
    }
}
