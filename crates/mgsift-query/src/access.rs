//! Answers `can-i` from the collected RBAC, and says on what grounds.

use mgsift_diagnosis::wording::shell_word;
use mgsift_document::Node;
use mgsift_index::rbac::{self, Decision, Gap, Grant, Request, Target, User};
use mgsift_index::{Index, Needs, Object, Reach};

use crate::resource::{self, Name};
use crate::selection::Scope;

#[derive(Clone, Debug)]
pub struct Question {
    pub user: User,
    pub verb: String,
    /// `TYPE`, `TYPE/NAME` or `/URL`.
    pub target: String,
    pub subresource: Option<String>,
    pub scope: Scope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Yes,
    No,
    Unknown,
}

#[derive(Debug)]
pub struct Answer<'a> {
    pub verdict: Verdict,
    pub request: Request,
    /// The binding that allows it, and the rule of its role.
    pub grant: Option<(Citation<'a>, Citation<'a>)>,
    /// The grounds, a sentence each.
    pub reasons: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Citation<'a> {
    pub object: &'a Object,
    pub line: u64,
}

impl Question {
    pub fn needs(&self) -> Needs {
        match self.type_and_name() {
            ("" | "*", _) => rbac::needs(),
            (word, _) => rbac::needs().and(resource::needs(word)),
        }
    }

    pub fn answer<'a>(&self, index: &'a Index) -> Answer<'a> {
        let (request, doubt) = self.request(index);
        decide(index, &self.user, request, doubt)
    }

    fn type_and_name(&self) -> (&str, &str) {
        self.target.split_once('/').unwrap_or((&self.target, ""))
    }

    /// The request, and why it may not be the one that the user meant.
    fn request(&self, index: &Index) -> (Request, Option<String>) {
        let request = |target| Request {
            verb: self.verb.clone(),
            target,
        };
        let (word, name) = self.type_and_name();
        if word.is_empty() {
            return (request(Target::Url(self.target.clone())), None);
        }
        let typed = Name::new(word);
        let resolved = resource::resolve(index, word)
            .ok()
            .filter(|all| all.len() == 1);
        let resolved = resolved.and_then(|mut one| one.pop());
        let doubt = (resolved.is_none() && typed.group.is_none() && word != "*").then(|| {
            format!("The input does not tell the API group of {word}; ask again with {word}.GROUP.")
        });
        let namespace = match (&self.scope, &resolved) {
            // The API server takes a request for a namespace to be within that namespace.
            (_, Some(resource)) if resource.plural == "namespaces" && !name.is_empty() => name,
            (scope, Some(resource)) if !scope.is_stated() && resource.reach == Reach::Cluster => "",
            (scope, _) => scope.namespace(),
        };
        let (group, resource) = match (resolved, typed.group) {
            (None, group) => (group.unwrap_or_default(), typed.resource),
            // The index merges kinds that two groups serve, but RBAC tells them apart.
            (Some(known), Some(group)) if !known.kind.group().starts_with(&group) => {
                (group, known.plural)
            }
            (Some(known), _) => (known.kind.group().into(), known.plural),
        };
        let resource = rbac::Resource {
            group,
            resource,
            subresource: self.subresource.clone().unwrap_or_default(),
            name: name.into(),
            namespace: namespace.into(),
        };
        (request(Target::Resource(resource)), doubt)
    }
}

/// `doubt` says why the request may not be the one that was meant, which makes a denial uncertain.
pub fn decide<'a>(
    index: &'a Index,
    asker: &User,
    request: Request,
    doubt: Option<String>,
) -> Answer<'a> {
    let (user, mut grant) = (asker.name(), None);
    let (verdict, mut reasons) = match rbac::evaluate(index, asker, &request) {
        Decision::Allowed(Grant::Superuser) => (
            Verdict::Yes,
            vec![format!(
                "{user} is in the group system:masters, which may do anything."
            )],
        ),
        Decision::Allowed(Grant::Rule {
            binding,
            role,
            rule,
        }) => {
            let subject = binding.object().at("subjects");
            let subject = binding.subject_for(asker).unwrap_or(subject);
            grant = Some((
                Citation::new(binding.object(), subject),
                Citation::new(role, rule),
            ));
            let [kind, name] = ["kind", "name"].map(|key| subject.get(key).str());
            let reason = format!("{} gives {role} to {kind} {name}.", binding.object());
            (Verdict::Yes, vec![reason])
        }
        Decision::Denied if doubt.is_some() => (Verdict::Unknown, Vec::new()),
        Decision::Denied => (
            Verdict::No,
            vec![format!("No binding lets {user} {request}.")],
        ),
        Decision::Unknown(gaps) => {
            let none = format!("No collected binding lets {user} {request}.");
            (
                Verdict::Unknown,
                std::iter::once(none).chain(gaps.iter().map(gap)).collect(),
            )
        }
    };
    if verdict != Verdict::Yes {
        let dangling = rbac::dangling_bindings(index, asker, request.namespace());
        reasons.extend(doubt);
        reasons.extend(dangling.iter().map(|binding| {
            format!(
                "{} refers to {}, which does not exist.",
                binding.object(),
                binding.role()
            )
        }));
    }
    Answer {
        verdict,
        request,
        grant,
        reasons,
    }
}

impl<'a> Citation<'a> {
    fn new(object: &'a Object, node: Node<'_>) -> Self {
        Self {
            object,
            line: node.source().line(node.span().start),
        }
    }
}

fn gap(gap: &Gap) -> String {
    let arguments = match gap {
        Gap::NodeAuthorizer => {
            return "The node authorizer may allow it, which RBAC does not show.".into();
        }
        Gap::Group(_) => "groups.user.openshift.io".into(),
        Gap::ClusterRoleBindings => "clusterroles,clusterrolebindings".into(),
        Gap::RoleBindings(namespace) => format!("roles,rolebindings -n {}", shell_word(namespace)),
        Gap::Role(role) => {
            let named = format!("{}/{}", role.kind().plural(), role.name);
            let flag = role
                .namespace
                .as_deref()
                .map(|it| format!(" -n {}", shell_word(it)));
            format!("{}{}", shell_word(&named), flag.unwrap_or_default())
        }
    };
    format!("The input lacks {gap}. `oc adm inspect {arguments}` collects that.")
}
