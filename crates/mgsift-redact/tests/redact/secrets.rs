//! Each kind of secret is masked, in each encoding.

use mgsift_redact::{LOG_MARKERS, MASK, Redactor, SecretKind, find_secrets, is_secret_name};

use crate::fakes::{self, ENCODINGS, Encoding, LOG_PREFIX, base64, key, planted, random};

fn masked(text: &str) -> String {
    Redactor::default().redact(text).text
}

/// Whether any ten bytes of `part` are still in `text`.
fn survives(part: &str, text: &str) -> bool {
    let pieces = part.as_bytes().windows(part.len().min(10));
    pieces
        .map(String::from_utf8_lossy)
        .any(|it| text.contains(&*it))
}

/// What is wrong with how `redactor` treats a text that holds `parts`.
fn fault(redactor: &mut Redactor, text: &str, parts: &[String]) -> Option<String> {
    let result = redactor.redact(text).text;
    let fault = if parts.iter().any(|part| survives(part, &result)) {
        "survives"
    } else if result.lines().count() != text.lines().count() {
        "changes the line count"
    } else if redactor.redact(&result).changed() || !find_secrets(&result).is_empty() {
        "is found again"
    } else {
        return None;
    };
    Some(format!("{fault}: {result:.300}"))
}

fn encode(encoding: &Encoding, text: &str, parts: &[String]) -> (String, Vec<String>) {
    match encoding {
        Encoding::Letterwise(encode) => (encode(text), parts.iter().map(|it| encode(it)).collect()),
        Encoding::Whole(encode) => {
            let encoded = encode(text);
            (format!("contents: {encoded}\nmode: 420"), vec![encoded])
        }
    }
}

#[test]
fn masks_each_kind_in_each_encoding() {
    let mut faults = Vec::new();
    for secret in planted() {
        for (name, encoding) in ENCODINGS {
            let (text, parts) = encode(encoding, &secret.text, &secret.parts);
            let found = fault(&mut Redactor::default(), &text, &parts);
            let kinds: Vec<SecretKind> = find_secrets(&text).iter().map(|it| it.kind).collect();
            let misnamed = || {
                (!kinds.contains(&secret.kind))
                    .then(|| format!("is {kinds:?}: {:.60}", secret.text))
            };
            faults.extend(found.or_else(misnamed).map(|it| format!("{name}: {it:?}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn masks_only_the_secret() {
    for secret in planted().iter().filter(|it| it.parts.len() == 1) {
        let expected = secret.text.replace(&secret.parts[0], MASK);
        assert_eq!(masked(&secret.text), expected);
    }
}

#[test]
fn masks_just_what_is_marked() {
    let mark = regex::Regex::new("«(.*?)»").unwrap();
    let mut faults = Vec::new();
    for line in include_str!("marked.txt").lines() {
        let line = line.replace("\\n", "\n");
        let (text, expected) = (mark.replace_all(&line, "$1"), mark.replace_all(&line, MASK));
        let as_json = serde_json::json!({ "message": text });
        let in_object = Redactor::default().mask_object("", "Event", as_json);
        if masked(&text) != expected || in_object["message"] != *expected {
            faults.push(format!("{line} became {} and {in_object}", masked(&text)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn masks_either_half_of_a_learned_value_but_not_its_words() {
    let mut redactor = Redactor::default();
    redactor.learn_secret("k3Jd8sLq0Zp2Xv9wM4nB");
    redactor.learn_secret("openshift-Kubernetes");
    let result = redactor.redact("k3Jd8sLq0Z… …2Xv9wM4nB openshift Kubernetes");
    assert_eq!(result.text, "REDACTED… …REDACTED openshift Kubernetes");
}

#[test]
fn masks_any_lines_of_a_key() {
    let key = key("RSA ");
    let lines: Vec<&str> = key.lines().collect();
    let journal = "May 06 07:08:09.123456 node-1 daemon[42]: ";
    let klog = format!("{LOG_PREFIX}I0506 07:08:09.123456       1 update.go:12] ");
    let last_of_body = lines.len() - 2;
    for prefix in ["", "    ", "-", "+", LOG_PREFIX, journal, &klog] {
        for (from, to) in
            (0..lines.len()).flat_map(|from| (from..lines.len()).map(move |to| (from, to)))
        {
            if (from, to) == (last_of_body, last_of_body) {
                // A few characters alone are not known for what they are.
                continue;
            }
            let cut = &lines[from..=to];
            let text: String = cut.iter().map(|it| format!("{prefix}{it}\n")).collect();
            let body = cut.iter().filter(|it| !it.starts_with("-----"));
            let parts: Vec<String> = body.map(|it| it.to_string()).collect();
            assert_eq!(
                fault(&mut Redactor::default(), &text, &parts),
                None,
                "{text}"
            );
        }
    }
}

#[test]
fn masks_keys_of_odd_shapes() {
    let key = key("RSA ");
    let body = key.lines().filter(|it| !it.starts_with("-----"));
    let parts: Vec<String> = body.map(str::to_owned).collect();
    for text in [
        key.replace('\n', " "),
        key.replace('\n', ""),
        key.replace('\n', "\n\n  "),
        key.replace('\n', "\\n").replace(" KEY", "\n  KEY"),
        key.replace('\n', "\\n").replace('/', "\\/"),
        key.replacen(
            '\n',
            "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A1B\n\n",
            1,
        ),
        format!("{}...", &key[..110]),
    ] {
        assert_eq!(
            fault(&mut Redactor::default(), &text, &parts),
            None,
            "{text}"
        );
    }
}

#[test]
fn keeps_yaml_and_json_valid() {
    let fold = |text: &str| text.replace(": ", ":\n  ").replace("RSA ", "RSA\n  ");
    for secret in planted() {
        let (text, json) = (&secret.text, fakes::escaped(&secret.text));
        let block = text.replace('\n', "\n  ");
        let single = text.replace('\'', "''").replace('\n', "\n\n  ");
        let emitted = serde_yaml::to_string(&serde_json::json!({ "a": text })).unwrap();
        for document in [
            format!("a: \"{json}\"\n"),
            format!("a: \"{}\"\n", fold(&json)),
            format!("a: '{single}'\n"),
            format!("a: |\n  {block}\n"),
            format!("a: >-\n  {block}\n"),
            emitted,
        ] {
            let result = masked(&format!("{document}z: 1\n"));
            let parsed: serde_json::Value = serde_yaml::from_str(&result).expect(&result);
            assert_eq!(parsed["z"], 1, "{result}");
            let value = parsed["a"].as_str().unwrap();
            assert!(
                !secret.parts.iter().any(|it| survives(it, value)),
                "{result}"
            );
        }
        let result = masked(&format!(r#"{{"a":"{json}"}}"#));
        serde_json::from_str::<serde_json::Value>(&result).expect(&result);
    }
}

#[test]
fn masks_weak_passwords_and_odd_values() {
    for (text, expected) in [
        ("password: changeme", "password: REDACTED"),
        ("password: correct horse battery", "password: REDACTED"),
        ("password: 'it''s a1' # note", "password: 'REDACTED' # note"),
        ("password: größe-9 # note", "password: REDACTED # note"),
        (
            r#"{"password":"a\"b\\","c":1}"#,
            r#"{"password":"REDACTED","c":1}"#,
        ),
        (r#"{"password":12345678}"#, r#"{"password":0}"#),
        ("a: 'bad password=abc'", "a: 'bad password=REDACTED'"),
        ("password=abc", "password=REDACTED"),
        ("password: 'this is not it'", "password: 'REDACTED'"),
        (
            "sent Bearer words-joined-by-hyphens",
            "sent Bearer REDACTED",
        ),
        (
            r#"{"auths":{"a":{"auth":"plain-words"}}}"#,
            r#"{"auths":{"a":{"auth":"REDACTED"}}}"#,
        ),
        ("password=\"cut-off", "password=\"REDACTED"),
        (
            "password: one1\n  two\nb: c",
            "password: REDACTED\n  REDACTED\nb: c",
        ),
        ("https://user:pass@host/", "https://user:REDACTED@host/"),
        (
            "HTTP_PROXY=me:pw1@proxy:3128",
            "HTTP_PROXY=me:REDACTED@proxy:3128",
        ),
        (
            "map[password:[104 117 110 116 101 114 50]]",
            "map[password:[REDACTED]]",
        ),
    ] {
        assert_eq!(masked(text), expected);
    }
}

#[test]
fn masks_a_learned_value_in_each_encoding() {
    for value in [
        random(30, 12),
        random(31, 128),
        format!("{}\"/+ &x", random(32, 12)),
    ] {
        let mut redactor = Redactor::default();
        redactor.learn_secret(&value);
        for (name, encoding) in ENCODINGS {
            let plain = format!("the upload state was signed with {value} today");
            let (text, parts) = encode(encoding, &plain, std::slice::from_ref(&value));
            assert!(!Redactor::default().redact(&text).changed(), "{name}");
            assert_eq!(fault(&mut redactor, &text, &parts), None, "{name}");
        }
    }
}

#[test]
fn masks_a_short_learned_value_in_base64() {
    let mut redactor = Redactor::default();
    redactor.learn_secret("k3y-v4lu");
    for lead in ["", "a", "ab"] {
        let encoded = base64(format!("{lead}k3y-v4lu"));
        assert!(redactor.redact(&encoded).text.contains(MASK));
    }
}

#[test]
fn does_not_learn_ordinary_text() {
    let mut redactor = Redactor::default();
    for value in [
        "",
        "abc123",
        "openshift",
        "kubernetes",
        "32 bytes long",
        MASK,
    ] {
        redactor.learn_secret(value);
    }
    assert!(
        !redactor
            .redact("abc123 openshift kubernetes 32 bytes long")
            .changed()
    );
}

#[test]
fn learns_a_named_value_unless_it_is_a_reference() {
    let value = random(34, 20);
    let mut redactor = Redactor::default();
    redactor.learn_named("SESSION_SECRET", &value);
    redactor.learn_named("TLS_SECRET", "serving-cert-v2");
    redactor.learn_named("API_TOKEN", "/var/run/token");
    let result = redactor.redact(&format!("{value} serving-cert-v2 /var/run/token"));
    assert_eq!(result.text, "REDACTED serving-cert-v2 /var/run/token");
}

#[test]
fn learns_the_password_inside_a_pull_secret() {
    let password = random(33, 20);
    let config = format!(
        r#"{{"auths":{{"a":{{"auth":"{}"}}}}}}"#,
        base64(format!("me:{password}"))
    );
    let (mut by_place, mut by_text) = (Redactor::default(), Redactor::default());
    by_place.learn_secret(&base64(&config));
    by_text.learn_from(&fakes::percent(&config));
    for redactor in [&mut by_place, &mut by_text] {
        assert_eq!(
            redactor.redact(&format!("tried {password}")).text,
            "tried REDACTED"
        );
    }
}

#[test]
fn masks_gzip_that_is_too_big_to_check() {
    let bomb = base64(fakes::gzip(&vec![b' '; 3 << 20]));
    assert_eq!(masked(&bomb), MASK);
}

#[test]
fn knows_secret_names() {
    for name in [
        "DB_PASSWORD",
        "--client-secret",
        "REGISTRY_HTTP_SECRET",
        "apiKey",
        "DB_PASS2",
        "token",
    ] {
        assert!(is_secret_name(name), "{name}");
    }
    for name in [
        "",
        "secretName",
        "TOKEN_FILE",
        "PWD",
        "key",
        "bypass",
        "publicKey",
        "oauth",
    ] {
        assert!(!is_secret_name(name), "{name}");
    }
}

#[test]
fn each_log_marker_shows_its_kind() {
    for (kind, marker) in LOG_MARKERS {
        let regex = regex::Regex::new(marker).unwrap();
        let secrets = planted().into_iter().filter(|it| it.kind == *kind);
        let mut texts =
            secrets.flat_map(|it| [base64(&it.text), fakes::percent(&it.text), it.text]);
        assert!(texts.any(|it| regex.is_match(&it)), "{marker}");
        let mut harmless = include_str!("harmless.txt").lines();
        assert_eq!(harmless.find(|it| regex.is_match(it)), None);
    }
}
