//! What a router gave HAProxy, as `haproxy-config.template` of openshift/router writes it.

use super::{Attachment, Snippet};

/// The starts of the backends' names, for plain, edge, re-encrypting and passthrough routes.
const PREFIXES: [&str; 4] = ["be_http", "be_edge_http", "be_secure", "be_tcp"];

pub struct RouterConfig<'a> {
    /// The IngressController, if the file's path says.
    pub controller: Option<&'a str>,
    /// In the file's order.
    pub backends: Vec<RouteBackend<'a>>,
    /// Whether the router changes servers in the running HAProxy, so that the file may lag behind.
    pub is_dynamic: bool,
    /// False if the copy ends in the middle of a line.
    pub is_whole: bool,
}

pub struct RouteBackend<'a> {
    pub line: Snippet<'a>,
    pub namespace: &'a str,
    pub route: &'a str,
    pub servers: Vec<Server<'a>>,
}

pub struct Server<'a> {
    /// Its line, up to the address.
    pub line: Snippet<'a>,
    /// `None` for an endpoint that is no pod.
    pub pod: Option<&'a str>,
    pub service: &'a str,
    pub ip: &'a str,
    pub port: u16,
}

impl Attachment {
    pub fn router_config(&self) -> RouterConfig<'_> {
        let mut config = RouterConfig {
            controller: self.directory(2),
            backends: Vec::new(),
            is_dynamic: false,
            is_whole: self.text.as_str().ends_with('\n'),
        };
        let mut in_route = false;
        for line in self.lines() {
            let mut words = line.text.split_whitespace();
            match words.next().zip(words.next()) {
                Some(("backend" | "frontend" | "listen", name)) => {
                    let backend = RouteBackend::named(name, line);
                    in_route = backend.is_some();
                    config.backends.extend(backend);
                }
                Some(("server-template" | "dynamic-cookie-key", _)) => config.is_dynamic = true,
                Some(("server", name)) if name.starts_with("_dynamic") => config.is_dynamic = true,
                Some(("server", name)) if in_route => {
                    let server = words.next().and_then(|at| Server::named(name, at, line));
                    if let Some(backend) = config.backends.last_mut() {
                        backend.servers.extend(server);
                    }
                }
                _ => {}
            }
        }
        config
    }
}

impl<'a> RouteBackend<'a> {
    /// Reads `<prefix>:<namespace>:<route>`.
    fn named(name: &'a str, line: Snippet<'a>) -> Option<Self> {
        let (prefix, route) = name.split_once(':')?;
        let (namespace, route) = route.split_once(':')?;
        PREFIXES.contains(&prefix).then_some(Self {
            line,
            namespace,
            route,
            servers: Vec::new(),
        })
    }
}

impl<'a> Server<'a> {
    /// Reads `pod:<pod>:<service>:…` or `ept:<service>:…`.
    fn named(name: &'a str, address: &'a str, line: Snippet<'a>) -> Option<Self> {
        let mut parts = name.split(':');
        let pod = match parts.next()? {
            "pod" => Some(parts.next()?),
            _ => None,
        };
        let (ip, port) = address.rsplit_once(':')?;
        let end = line.text.rfind(address)? + address.len();
        Some(Self {
            line: Snippet {
                text: &line.text[..end],
                ..line
            },
            pod,
            service: parts.next().unwrap_or_default(),
            ip: ip.trim_matches(['[', ']']),
            port: port.parse().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Attachment, AttachmentKind};

    #[test]
    fn routes_get_their_own_servers() {
        let text = "backend be_sni\r\n  server fe_sni unix@/run/sni.sock weight 1\r\n\
            backend be_secure:shop:web\r\n  # server pod:old:web:https:10.0.0.1:1 10.0.0.1:1\r\n\
            \x20 server pod:web-0:web:https:10.0.0.7:8443 10.0.0.7:8443 cookie abc weight 1\r\n\
            \x20 server ept:far::[fd01::9]:80 [fd01::9]:80 weight 1\r\n\
            backend be_tcp:shop:idle\r\nlisten stats\r\n  server other 10.0.0.9:1936\r\n";
        let path = "ingress_controllers/default/router-a/haproxy.config";
        let file = Attachment::of_text(AttachmentKind::RouterConfig, path, text);
        let config = file.router_config();
        let [web, idle] = &config.backends[..] else {
            panic!("{} backends", config.backends.len());
        };
        let servers = web.servers.iter();
        let servers = Vec::from_iter(servers.map(|it| (it.pod, it.service, it.ip, it.port)));
        assert_eq!(
            servers,
            [
                (Some("web-0"), "web", "10.0.0.7", 8443),
                (None, "far", "fd01::9", 80)
            ]
        );
        assert!(text[web.servers[0].line.range()].ends_with(" 10.0.0.7:8443"));
        assert_eq!((idle.route, idle.servers.len()), ("idle", 0));
        assert_eq!(
            (config.controller, file.instance()),
            (Some("default"), Some("router-a"))
        );
    }
}
