//! Reads an expression that ignores case as one for text in lower case.
//!
//! Ignoring case makes a class of each letter. Whole words give a smaller automaton, which is built
//! sooner, and a faster search for where a match could start.

use regex_syntax::ast::{Ast, Flag, Flags, FlagsItem, FlagsItemKind, Group, GroupKind};

/// Puts the letters in lower case, and lets only the classes ignore case. `None`, with the tree
/// half done, if some part tells cases apart or folds them as Unicode does.
pub(crate) fn rewrite(ast: &mut Ast) -> Option<()> {
    let keeps_ascii_folding = |flags: &Flags| {
        flags.flag_state(Flag::CaseInsensitive) != Some(false)
            && flags.flag_state(Flag::Unicode) != Some(true)
    };
    match ast {
        Ast::Literal(literal) => literal.c.make_ascii_lowercase(),
        Ast::ClassBracketed(class) => {
            let span = class.span;
            *ast = ignoring_case(std::mem::replace(ast, Ast::empty(span)));
        }
        Ast::Flags(set) => keeps_ascii_folding(&set.flags).then_some(())?,
        Ast::Group(group) => {
            (group.flags().is_none_or(keeps_ascii_folding)).then_some(())?;
            rewrite(&mut group.ast)?;
        }
        Ast::Repetition(repetition) => rewrite(&mut repetition.ast)?,
        Ast::Concat(concat) => concat.asts.iter_mut().try_for_each(rewrite)?,
        Ast::Alternation(branches) => branches.asts.iter_mut().try_for_each(rewrite)?,
        Ast::Empty(_) | Ast::Dot(_) | Ast::Assertion(_) => {}
        Ast::ClassPerl(_) | Ast::ClassUnicode(_) => {}
    }
    Some(())
}

fn ignoring_case(ast: Ast) -> Ast {
    let span = *ast.span();
    let kind = FlagsItemKind::Flag(Flag::CaseInsensitive);
    let items = vec![FlagsItem { span, kind }];
    Ast::group(Group {
        span,
        kind: GroupKind::NonCapturing(Flags { span, items }),
        ast: Box::new(ast),
    })
}
