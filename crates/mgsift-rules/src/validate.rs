//! Finds the mistakes in a rule that reading its YAML does not.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::Rule;
use crate::complaint::Mistake;
use crate::expression::{Expression, Parser, places_of};
use crate::format::{Risk, Selector, Statement};
use crate::rule::Patterns;
use crate::run::{ITEM, LISTS, OF_MESSAGES, VARIABLES};
use crate::template::Template;
use crate::topic::TopicTemplate;

pub(crate) type Checked = Result<(), Mistake>;

/// Each field that a rule reads, with the warning that is due if none of its cases has it.
type Fields = BTreeMap<String, Mistake>;

/// What the harness writes into a case's objects, and into its ClusterVersion.
#[rustfmt::skip]
const SUPPLIED_FIELDS: [&str; 10] = [
    "creationTimestamp", "kind", "metadata", "name", "namespace",
    "desired", "history", "state", "status", "version",
];

pub(crate) fn validate(rule: &Rule) -> Checked {
    validate_with(rule, Parser::Reference)
}

pub(crate) fn validate_with(rule: &Rule, parser: Parser) -> Checked {
    fields_read(rule, parser).map(drop)
}

/// A misspelt field is merely absent, so only a case that has the field shows it to be right.
pub(crate) fn untested_fields(rule: &Rule, cases: &str) -> Vec<Mistake> {
    let words = || cases.split(|character: char| !character.is_alphanumeric() && character != '_');
    let is_tested = |field: &str| words().chain(SUPPLIED_FIELDS).any(|word| word == field);
    let fields = fields_read(rule, Parser::Reference)
        .unwrap_or_default()
        .into_iter();
    fields
        .filter_map(|(field, warning)| (!is_tested(&field)).then_some(warning))
        .collect()
}

pub(crate) fn is_id(text: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    text.split('-').all(is_word)
}

fn fields_read(rule: &Rule, parser: Parser) -> Result<Fields, Mistake> {
    let definition = &rule.definition;
    require(
        is_id(&definition.id),
        "id",
        "an ID is lower-case words and digits, joined by hyphens",
    )?;
    for (key, text) in [
        ("title", &definition.title),
        ("explanation", &definition.explanation),
    ] {
        require(!text.trim().is_empty(), key, "this must not be empty")?;
        require(
            !text.contains("{{"),
            key,
            "this describes the fault in general, so it takes no values",
        )?;
    }
    require(
        !definition.select.is_empty(),
        "select",
        "a rule needs at least one selector",
    )?;
    if let Some((from, before)) = definition
        .versions
        .as_ref()
        .and_then(|versions| versions.from.zip(versions.before))
    {
        require(from.0 < before.0, "versions", "no version is in this range")?;
    }
    let fields = RefCell::default();
    let mut shared = Names {
        variables: Vec::new(),
        fields: &fields,
        parser,
    };
    for (position, (selector, patterns)) in definition.select.iter().zip(&rule.patterns).enumerate()
    {
        let path = format!("select.{position}");
        check_keys(selector, patterns, &path)?;
        shared
            .variables
            .extend(check_expressions(selector, patterns, &fields, parser, &path)?.variables);
    }
    shared.template(&definition.remedy, "remedy", 0)?;
    check_risk(Some(&definition.remedy), definition.risk, "risk")?;
    shared.statement(&definition.finding, "finding")?;
    Ok(fields.take())
}

/// Patterns that would be tried on every line of every log.
pub(crate) fn warnings(rule: &Rule) -> Vec<Mistake> {
    let mut warnings = Vec::new();
    for (position, patterns) in rule.patterns.iter().enumerate() {
        let messages = patterns
            .watches
            .iter()
            .enumerate()
            .map(|(number, watch)| (format!("messages.{number}"), watch));
        for (key, watch) in messages.chain(
            patterns
                .recovery
                .iter()
                .map(|watch| ("recovered_by".into(), watch)),
        ) {
            let reads_logs = [
                mgsift_engine::Channel::Logs,
                mgsift_engine::Channel::Journals,
            ]
            .map(|channel| watch.scope.includes(channel));
            if !watch.pattern.has_literal()
                && (reads_logs.contains(&true) || watch.scope.reasons.is_empty())
            {
                let message = "this pattern has no fixed text to search for, so it is tried on every line, slowly";
                warnings.push(Mistake::new(format!("select.{position}.{key}"), message));
            }
        }
    }
    warnings
}

fn check_risk(remedy: Option<&Template>, risk: Option<Risk>, path: &str) -> Checked {
    let Some(risk) = risk else {
        return Ok(());
    };
    let remedy = remedy.ok_or_else(|| Mistake::new(path, "`risk` needs a `remedy` beside it"))?;
    let gravest = mgsift_engine::Risk::of_commands(&remedy.general());
    require(
        gravest <= risk.into(),
        path,
        format!("the remedy has a command that is {gravest}"),
    )
}

pub(crate) fn require(holds: bool, path: impl Into<String>, message: impl Into<String>) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Mistake::new(path, message))
    }
}

fn captures(patterns: &Patterns) -> impl Iterator<Item = &str> {
    patterns
        .watches
        .iter()
        .flat_map(|watch| watch.pattern.capture_names())
}

/// Whether the keys of a selector go together.
fn check_keys(selector: &Selector, patterns: &Patterns, path: &str) -> Checked {
    let of_messages = !selector.messages.is_empty();
    require(
        of_messages == selector.objects.is_empty(),
        path,
        "a selector has either `objects` or `messages`",
    )?;
    require(
        !of_messages || selector.each.is_none(),
        format!("{path}.each"),
        "`each` is for `objects`, not `messages`",
    )?;
    for (key, is_given) in [
        ("channels", !selector.channels.is_empty()),
        ("containers", !selector.containers.is_empty()),
        ("reasons", !selector.reasons.is_empty()),
        ("unless", !selector.unless.is_empty()),
        ("keyed_by", selector.keyed_by.is_some()),
        ("count", selector.count.is_some()),
        ("span", selector.span.is_some()),
        ("window", selector.window.is_some()),
        ("recovered_by", selector.recovered_by.is_some()),
    ] {
        require(
            of_messages || !is_given,
            format!("{path}.{key}"),
            format!("`{key}` is for `messages`, not `objects`"),
        )?;
    }
    require(
        selector.count != Some(0),
        format!("{path}.count"),
        "the count is at least 1",
    )?;
    let captured = |name: &str, path: String| {
        require(
            captures(patterns).any(|capture| capture == name),
            path,
            format!("no pattern of this selector has a capture named `{name}`"),
        )
    };
    for (number, key) in selector
        .keyed_by
        .iter()
        .flat_map(|keys| keys.iter())
        .enumerate()
    {
        captured(key, format!("{path}.keyed_by.{number}"))?;
    }
    for (number, evidence) in selector.evidence.iter().enumerate() {
        let path = format!("{path}.evidence.{number}");
        let is_field = evidence.field.is_some();
        require(
            is_field || of_messages,
            &path,
            "evidence of an object needs a `field`",
        )?;
        require(
            is_field || evidence.pattern.is_none(),
            format!("{path}.pattern"),
            "`pattern` narrows a `field`; for a message, name a `capture`",
        )?;
        if let Some(capture) = &evidence.capture {
            require(
                !is_field,
                &path,
                "evidence is either a `field` or a `capture`",
            )?;
            captured(capture, format!("{path}.capture"))?;
        }
    }
    let cites_it = selector
        .evidence
        .iter()
        .any(|evidence| evidence.field.is_none() == of_messages);
    let lack = if of_messages {
        "the message must be evidence: add an entry without a `field`"
    } else {
        "a finding needs evidence"
    };
    require(cites_it, format!("{path}.evidence"), lack)
}

/// Returns the names that the selector defines.
fn check_expressions<'r>(
    selector: &'r Selector,
    patterns: &'r Patterns,
    fields: &'r RefCell<Fields>,
    parser: Parser,
    path: &str,
) -> Result<Names<'r>, Mistake> {
    let mut names = Names {
        variables: captures(patterns)
            .chain(VARIABLES.iter().copied())
            .collect(),
        fields,
        parser,
    };
    if !selector.messages.is_empty() {
        names.variables.extend(OF_MESSAGES);
    }
    if let Some(each) = &selector.each {
        if !LISTS.contains(&each.source()) {
            names.expression(each, &format!("{path}.each"), 0)?;
        }
        names.variables.push(ITEM);
    }
    for (name, expression) in &selector.bindings.0 {
        names.expression(expression, &format!("{path}.let.{name}"), 0)?;
        names.variables.push(name);
    }
    names.optional(selector.when.as_ref(), &format!("{path}.when"))?;
    for (number, evidence) in selector.evidence.iter().enumerate() {
        names.optional(
            evidence.field.as_ref(),
            &format!("{path}.evidence.{number}.field"),
        )?;
        names.template(
            &evidence.label,
            &format!("{path}.evidence.{number}.label"),
            0,
        )?;
    }
    names.statement(&selector.finding, &format!("{path}.finding"))?;
    Ok(names)
}

/// The variables that expressions may name.
struct Names<'r> {
    variables: Vec<&'r str>,
    fields: &'r RefCell<Fields>,
    parser: Parser,
}

impl Names<'_> {
    fn statement(&self, statement: &Statement, path: &str) -> Checked {
        require(
            statement.when.is_none(),
            format!("{path}.when"),
            "`when` belongs to a selector or a variant",
        )?;
        for (number, variant) in statement.variants.iter().enumerate() {
            let path = format!("{path}.variants.{number}");
            require(variant.when.is_some(), &path, "a variant needs a `when`")?;
            require(
                variant.variants.is_empty(),
                format!("{path}.variants"),
                "variants do not nest",
            )?;
            self.fields(variant, &path)?;
        }
        self.fields(statement, path)
    }

    fn fields(&self, statement: &Statement, path: &str) -> Checked {
        self.optional(statement.when.as_ref(), &format!("{path}.when"))?;
        check_risk(
            statement.remedy.as_ref(),
            statement.risk,
            &format!("{path}.risk"),
        )?;
        self.optional(statement.since.as_ref(), &format!("{path}.since"))?;
        for (key, template) in [
            ("subject", &statement.subject),
            ("title", &statement.title),
            ("remedy", &statement.remedy),
        ] {
            template
                .iter()
                .try_for_each(|template| self.template(template, &format!("{path}.{key}"), 0))?;
        }
        for (number, note) in statement
            .notes
            .iter()
            .flat_map(|notes| notes.iter())
            .enumerate()
        {
            self.template(note, &format!("{path}.notes.{number}"), 0)?;
        }
        for (number, quote) in statement
            .quotes
            .iter()
            .flat_map(|quotes| quotes.iter())
            .enumerate()
        {
            self.expression(quote, &format!("{path}.quotes.{number}"), 0)?;
        }
        for (key, topics) in [
            ("breaks", &statement.breaks),
            ("suspects", &statement.suspects),
            ("concerns", &statement.concerns),
        ] {
            for (number, topic) in topics.iter().flat_map(|topics| topics.iter()).enumerate() {
                if let TopicTemplate::Named(_, name, offset) = topic {
                    self.template(name, &format!("{path}.{key}.{number}"), *offset)?;
                }
            }
        }
        Ok(())
    }

    fn template(&self, template: &Template, path: &str, offset: usize) -> Checked {
        template
            .expressions()
            .try_for_each(|(start, expression)| self.expression(expression, path, offset + start))
    }

    fn optional(&self, expression: Option<&Expression>, path: &str) -> Checked {
        expression.map_or(Ok(()), |expression| self.expression(expression, path, 0))
    }

    /// `offset` is where the expression starts in the field at `path`.
    fn expression(&self, expression: &Expression, path: &str, offset: usize) -> Checked {
        let mistake = |message: String, within: Option<std::ops::Range<usize>>| {
            let within = within.unwrap_or(0..expression.source().trim_end().len());
            Mistake::new(path, message).within(Some(offset + within.start..offset + within.end))
        };
        let compiled = expression
            .compiled(self.parser)
            .map_err(|invalid| mistake(invalid.message.clone(), invalid.within.clone()))?;
        if let Some(name) = compiled
            .variables
            .iter()
            .find(|name| !self.variables.contains(&name.as_str()))
        {
            let mut known = self.variables.clone();
            known.sort_unstable();
            known.dedup();
            let message = format!(
                "there is no variable or capture `{name}` here, only {}",
                known.join(", ")
            );
            return Err(mistake(
                message,
                places_of(expression.source(), name).next(),
            ));
        }
        for field in &compiled.fields {
            let message = format!(
                "no case has a field `{field}`; if it is misspelt, it always reads as absent"
            );
            let warning = mistake(message, places_of(expression.source(), field).next());
            let mut fields = self.fields.borrow_mut();
            fields.entry(field.clone()).or_insert(warning);
        }
        Ok(())
    }
}
