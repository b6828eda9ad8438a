//! Tells people and pipelines from the controllers that keep a cluster running.

use crate::Request;

/// What kind of actor made a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Person,
    /// Automation that applies what people decided, such as a GitOps tool or a CI job.
    Pipeline,
    /// A part of the platform, or an operator.
    Controller,
}

/// How the names of programs start, in lower case. Field managers are named after them.
#[rustfmt::skip]
const BY_HAND: [&str; 6] = ["kubectl", "oc", "mozilla", "k9s", "lens", "headlamp"];
#[rustfmt::skip]
const DELIVERY: [&str; 14] = [
    "helm", "argocd", "kustomize-controller", "flux", "terraform", "hashicorp", "pulumi", "ansible",
    "openapi-generator", "swagger-codegen", "kapp", "config-policy-controller", "jenkins",
    "openshift-tests",
];

impl Origin {
    pub fn of_request(request: &Request<'_>) -> Self {
        let user = request.user.raw();
        let Some(account) = user.strip_prefix("system:serviceaccount:") else {
            let is_system = user.starts_with("system:") && user != "system:admin";
            // Operators on the bootstrap host, and of a hosted cluster, act as an administrator.
            let is_component = runs_cluster(request.client()) && tool(request.client()).is_none();
            return match is_system || is_component || user.is_empty() {
                true => Self::Controller,
                false => Self::Person,
            };
        };
        let is_platform = ["openshift-", "openshift:", "kube-"].map(|it| account.starts_with(it));
        let name = account.rsplit(':').next().unwrap_or_default();
        let is_controller =
            is_platform.contains(&true) || runs_cluster(name) || runs_cluster(request.client());
        match is_controller && tool(request.client()).is_none() {
            true => Self::Controller,
            false => Self::Pipeline,
        }
    }

    /// By a manager's name in `managedFields`. An unknown one is taken for a controller.
    pub fn of_manager(manager: &str) -> Self {
        tool(manager).unwrap_or(Self::Controller)
    }

    pub fn is_deliberate(self) -> bool {
        self != Self::Controller
    }
}

fn tool(program: &str) -> Option<Origin> {
    let is = |name: &&str| {
        let (start, rest) = program.split_at_checked(name.len()).unwrap_or_default();
        start.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric)
    };
    if BY_HAND.iter().any(is) {
        return Some(Origin::Person);
    }
    // Go names a test's binary after its package.
    let delivers = DELIVERY.iter().any(is) && !program.ends_with("-operator");
    (delivers || program.ends_with(".test")).then_some(Origin::Pipeline)
}

fn runs_cluster(name: &str) -> bool {
    #[rustfmt::skip]
    const ROLES: [&str; 8] = [
        "operator", "controller", "manager", "scheduler", "apiserver", "kubelet", "bootstrap",
        "provisioner",
    ];
    name.split(['-', '_']).any(|word| ROLES.contains(&word))
}
