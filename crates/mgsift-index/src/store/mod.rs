//! The text of objects, which is unpacked and parsed only when it is read.

mod blocks;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use mgsift_compressed::Density;
use mgsift_document::{
    Compactor, Error, Limits, Node, ParseOptions, Part, Probe, Source, Strategy, Text, Tree,
    Window, skim,
};

use blocks::Blocks;
pub use blocks::Opening;
pub(crate) use blocks::{BlockPool, Packing};

/// A file that holds objects.
pub(crate) struct StoredFile {
    pub(crate) source: Source,
    pub(crate) length: usize,
    /// Whether it ends in mid-line.
    pub(crate) may_be_cut: bool,
    limits: Limits,
    content: Content,
}

enum Content {
    Plain(Arc<Text>),
    Packed(Blocks, Density),
}

impl StoredFile {
    fn new(source: &Source, text: &Text, limits: Limits, content: Content) -> Arc<Self> {
        Arc::new(Self {
            source: source.clone(),
            length: text.as_str().len(),
            may_be_cut: !text.as_str().ends_with(['\n', '}', ']']),
            limits,
            content,
        })
    }

    fn options(&self) -> ParseOptions<'static> {
        ParseOptions {
            limits: self.limits,
            skip_keys: &["managedFields"],
        }
    }
}

/// One part of a file: an object, or a top-level field of one.
pub(crate) struct Stored {
    file: Arc<StoredFile>,
    /// Present if the file is packed.
    window: Option<Window>,
    /// Its positions are those of [`Self::text`].
    part: Part,
    opened: OnceLock<Box<Opened>>,
}

#[derive(Default)]
struct Opened {
    /// Unset if the tree was parsed first, and holds it.
    text: OnceLock<Arc<Text>>,
    parsed: OnceLock<(Tree, Option<Box<Error>>)>,
}

/// The clone has nothing unpacked or parsed.
impl Clone for Stored {
    fn clone(&self) -> Self {
        Self::new(&self.file, self.window, self.part.clone())
    }
}

impl Stored {
    /// Keeps the `parts` of a file. It stays as it is without a `packing`, or if one of the parts
    /// cannot be read without the rest of it.
    pub(crate) fn all<'p>(
        source: &Source,
        text: &Arc<Text>,
        parts: impl Iterator<Item = &'p Part> + Clone,
        limits: Limits,
        packing: Option<Packing<'_>>,
    ) -> Vec<Self> {
        let packed = packing.and_then(|packing| {
            let isolated = parts.clone().map(|part| part.isolate(text));
            let isolated: Vec<(Window, Part)> = isolated.collect::<Option<_>>()?;
            let blocks = Blocks::pack(text.as_str(), parts.clone().map(Part::range), packing);
            let file = StoredFile::new(
                source,
                text,
                limits,
                Content::Packed(blocks, packing.density),
            );
            let stored = |(window, part)| Self::new(&file, Some(window), part);
            Some(isolated.into_iter().map(stored).collect())
        });
        packed.unwrap_or_else(|| {
            let file = StoredFile::new(source, text, limits, Content::Plain(Arc::clone(text)));
            let stored = |part: &Part| Self::new(&file, None, part.clone());
            parts.map(stored).collect()
        })
    }

    /// Keeps a part whose tree is built already.
    pub(crate) fn built(source: &Source, text: &Arc<Text>, part: Part) -> Self {
        let content = Content::Plain(Arc::clone(text));
        let file = StoredFile::new(source, text, Limits::default(), content);
        Self::new(&file, None, part)
    }

    fn new(file: &Arc<StoredFile>, window: Option<Window>, part: Part) -> Self {
        Self {
            file: Arc::clone(file),
            window,
            part,
            opened: OnceLock::new(),
        }
    }

    /// One of its top-level fields, given the value that the skim found. `None` unless the file is
    /// packed and the field can be read alone.
    pub(crate) fn field(&self, value: Node<'_>) -> Option<Self> {
        let whole = self.part.outside(self.window?);
        let (window, part) = whole.entry(value)?.isolate(value.source())?;
        Some(Self::new(&self.file, Some(window), part))
    }

    pub(crate) fn file(&self) -> &StoredFile {
        &self.file
    }

    /// It is dense only in a large cluster.
    fn density(&self) -> Density {
        match self.file.content {
            Content::Plain(_) => Density::Quick,
            Content::Packed(_, density) => density,
        }
    }

    pub(crate) fn part(&self) -> &Part {
        &self.part
    }

    /// Whether no more than a line break follows it in its file.
    pub(crate) fn ends_file(&self) -> bool {
        let start = self.window.map_or(0, |window| window.range().start);
        start + self.part.range().end + "\r\n".len() >= self.file.length
    }

    pub(crate) fn file_range(&self) -> Range<u64> {
        let offset = |position| match self.window {
            Some(window) => window.file_offset(position),
            None => self.text().file_offset(position),
        };
        let range = self.part.range();
        offset(range.start)..offset(range.end)
    }

    pub(crate) fn text(&self) -> &Arc<Text> {
        match &self.file.content {
            Content::Plain(text) => text,
            Content::Packed(..) => match self.parsed() {
                Some(tree) => tree.text(),
                None => self.opened().text.get_or_init(|| self.unpack()),
            },
        }
    }

    /// The part's own text. What this unpacks is not kept.
    pub(crate) fn raw(&self) -> Cow<'_, str> {
        match (&self.file.content, self.window) {
            (Content::Packed(blocks, _), Some(window)) => {
                blocks.read(self.part.outside(window).range()).into()
            }
            _ => self.text().as_str()[self.part.range()].into(),
        }
    }

    pub(crate) fn opening(&self) -> Option<Opening> {
        let Content::Packed(blocks, _) = &self.file.content else {
            return None;
        };
        blocks.opening(self.part.outside(self.window?).range().start)
    }

    /// If it does not parse, what can be saved of it, or else null.
    pub(crate) fn root(&self) -> Node<'_> {
        let Opened { text, parsed } = self.opened();
        let (tree, _) = parsed.get_or_init(|| {
            let text = &text.get().cloned().unwrap_or_else(|| self.unpack());
            match Tree::parse(text, &self.part, self.file.options()) {
                Ok(tree) => (self.without_text(&tree).unwrap_or(tree), None),
                Err(error) => {
                    let salvaged = self.salvage(text);
                    let tree = salvaged.unwrap_or_else(|| Tree::empty(text, &self.part));
                    (tree, Some(Box::new(error)))
                }
            }
        });
        tree.root()
    }

    /// Reads the tree without keeping it.
    pub(crate) fn glance<T>(&self, read: impl FnOnce(Node<'_>) -> T) -> T {
        match self.parse_in_passing() {
            Some(tree) => read(tree.root()),
            None => read(self.root()),
        }
    }

    /// Parses those that are packed, and keeps their trees without their text.
    pub(crate) fn compact<'s>(all: impl Iterator<Item = &'s Self>) {
        let mut compactor = Compactor::default();
        let mut add = |stored: &&Self| {
            let tree = stored.window.and_then(|_| stored.parse_in_passing());
            tree.is_some_and(|tree| stored.add_to(&mut compactor, &tree))
        };
        let taken: Vec<&Self> = all.filter(&mut add).collect();
        for (stored, tree) in taken.into_iter().zip(compactor.finish()) {
            stored.opened().parsed.get_or_init(|| (tree, None));
        }
    }

    /// Its tree made compact, in a large cluster. Checks read thousands of trees there, and cite few.
    fn without_text(&self, tree: &Tree) -> Option<Tree> {
        let mut compactor = (self.density() == Density::Dense).then(Compactor::default)?;
        self.add_to(&mut compactor, tree);
        compactor.finish().next()
    }

    fn add_to(&self, compactor: &mut Compactor, tree: &Tree) -> bool {
        let again = self.clone();
        let reparse = move || {
            let tree = Tree::parse(&again.unpack(), &again.part, again.file.options());
            tree.expect("a part that has parsed before")
        };
        compactor.add(tree, Box::new(reparse))
    }

    /// Why it did not parse, if that has been tried.
    pub(crate) fn error(&self) -> Option<&Error> {
        let (_, error) = self.opened.get()?.parsed.get()?;
        error.as_deref()
    }

    fn opened(&self) -> &Opened {
        self.opened.get_or_init(Box::default)
    }

    fn parsed(&self) -> Option<&Tree> {
        Some(&self.opened.get()?.parsed.get()?.0)
    }

    /// `None` if it is damaged, or has been parsed for good.
    fn parse_in_passing(&self) -> Option<Tree> {
        let parse = || Tree::parse_in_passing(&self.unpack(), &self.part, self.file.options());
        self.parsed().is_none().then(parse)?.ok()
    }

    /// As [`Self::text`], without keeping what it unpacks.
    pub(crate) fn unpack(&self) -> Arc<Text> {
        match &self.file.content {
            Content::Plain(text) => Arc::clone(text),
            Content::Packed(blocks, _) => {
                let window = self
                    .window
                    .expect("a window for each part of a packed file");
                let text = window.text(blocks.read(window.range()));
                Arc::new(text.of(&self.file.source))
            }
        }
    }

    /// An object that has a file to itself loses only its broken lines, as it would have if the
    /// skim had come across them.
    fn salvage(&self, text: &Arc<Text>) -> Option<Tree> {
        const NOTHING: Probe<'static> = Probe::new("items", &[]);
        let is_whole_file = text.as_str().len() == self.file.length
            && self.part.range().len() > self.file.length / 2;
        let limits = Limits {
            strategy: Strategy::Plain,
            ..self.file.limits
        };
        let found = is_whole_file.then(|| skim(text, &NOTHING, limits))?;
        match &found.documents[..] {
            [only] if only.items.is_none() => {
                Tree::parse(text, &only.head.part, self.file.options()).ok()
            }
            _ => None,
        }
    }
}
