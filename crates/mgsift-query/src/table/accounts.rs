//! OpenShift's users, projects and OAuth clients, and what they may do.

use mgsift_document::Node;

use super::Cell::{Annotation, Json, Masked, Or, Text, With};
use super::cells::{commas, go_duration};
use super::{NAME, Row, Tables, column};

const OAUTH: &str = "oauth.openshift.io";
const USER: &str = "user.openshift.io";

#[rustfmt::skip]
pub(super) const TABLES: Tables = &[
    ("project.openshift.io", "Project", &[
        NAME, column("DISPLAY NAME", Annotation("openshift.io/display-name")), column("STATUS", Text("status.phase")),
    ]),
    (USER, "User", &[
        NAME,
        column("UID", Text("metadata.uid")),
        column("FULL NAME", Text("fullName")),
        column("IDENTITIES", With(|row| spaced(row.at("identities")))),
    ]),
    (USER, "Group", &[NAME, column("USERS", With(|row| spaced(row.at("users"))))]),
    (USER, "Identity", &[
        NAME,
        column("IDP NAME", Text("providerName")),
        column("IDP USER NAME", Text("providerUserName")),
        column("USER NAME", Text("user.name")),
        column("USER UID", Text("user.uid")),
    ]),
    (OAUTH, "OAuthClient", &[
        NAME,
        column("SECRET", Masked("/secret")),
        column("WWW-CHALLENGE", Or("respondWithChallenges", "false")),
        column("TOKEN-MAX-AGE", With(token_age)),
        column("REDIRECT URIS", With(|row| commas(row.at("redirectURIs").items().map(Node::str)))),
    ]),
    (OAUTH, "OAuthClientAuthorization", &[
        NAME,
        column("USER NAME", Text("userName")),
        column("CLIENT NAME", Text("clientName")),
        column("SCOPES", With(|row| commas(row.at("scopes").items().map(Node::str)))),
    ]),
    ("security.openshift.io", "SecurityContextConstraints", &[
        NAME,
        column("PRIV", Json("allowPrivilegedContainer")),
        column("CAPS", Json("allowedCapabilities")),
        column("SELINUX", Text("seLinuxContext.type")),
        column("RUNASUSER", Text("runAsUser.type")),
        column("FSGROUP", Text("fsGroup.type")),
        column("SUPGROUP", Text("supplementalGroups.type")),
        column("PRIORITY", Json("priority")),
        column("READONLYROOTFS", Json("readOnlyRootFilesystem")),
        column("VOLUMES", Json("volumes")),
    ]),
];

fn spaced(list: Node<'_>) -> String {
    Vec::from_iter(list.items().map(Node::str)).join(", ")
}

fn token_age(client: Row<'_>) -> String {
    match client.at("accessTokenMaxAgeSeconds").as_i64() {
        None => "default".into(),
        Some(0) => "unexpiring".into(),
        Some(seconds) => go_duration(seconds),
    }
}
