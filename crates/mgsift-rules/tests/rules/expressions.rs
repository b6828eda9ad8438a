//! What expressions give, on an object that lacks most of what they name.

use crate::complaints;

const POD: &str = "
      - kind: Pod
        metadata:
          name: web-6d8f7c9b5d-x7k2p
          namespace: shop
          creationTimestamp: ago(2h)
          labels: {app.kubernetes.io/name: web, size: '3'}
          ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-6d8f7c9b5d, controller: true}]
        spec: {nodeName: worker-1, priority: 5, hostNetwork: true, containers: [{name: app}, {name: proxy}]}
        status: {reason: Evicted, conditions: [{type: Ready, status: 'False', lastTransitionTime: ago(20m)}]}
      - {kind: Node, metadata: {name: worker-1}, status: {conditions: [{type: Ready, status: 'True'}]}}";

/// `true`, `false`, or why it failed.
fn outcome(expression: &str) -> String {
    let failures = complaints(&format!(
        "remedy: None.
select:
  - objects: Pod
    when: >-
      {expression}
    evidence: [{{field: object.metadata.name, label: it}}]
tests:
  - name: it holds
    expect: error
    version: 4.14.3
    updating_to: 4.15.0
    objects:{POD}"
    ));
    match failures.first() {
        None => "true".into(),
        Some(failure) if failure.contains("a miss") => "false".into(),
        Some(failure) => failure.clone(),
    }
}

#[test]
fn fields_facts_and_functions() {
    for expression in [
        "name == object.metadata.name && namespace == 'shop' && kind == 'Pod' && node == 'worker-1'",
        "workload == 'Deployment shop/web' && resource == 'deployment/web' && origin == workload",
        "reason == 'Evicted' && object.metadata.namespace == namespace",
        "object.spec.priority == 5 && object.spec.priority > 4.5 && object.spec.hostNetwork",
        "object.metadata.labels['app.kubernetes.io/name'] == 'web' && 'size' in object.metadata.labels",
        "int(object.metadata.labels.size) + 1 == 4",
        "object.spec.containers.map(c, c.name) == ['app', 'proxy'] && object.spec.containers[1].name == 'proxy'",
        "object.spec.containers.exists(a, object.spec.containers.exists(b, a.name < b.name))",
        "condition('Ready').status == 'False' && age(condition('Ready').lastTransitionTime) == duration('20m')",
        "get('Node', node).condition('Ready').status == 'True' && size(objects('Pod', 'shop')) == 1",
        "isAbsent('Node', 'worker-2') && !isAbsent('Node', node) && !isAbsent('Secret', 'shop', 'uncollected')",
        "now - timestamp(object.metadata.creationTimestamp) == duration('2h') && duration('1d') == duration('24h')",
        "cluster.version == '4.14.3' && cluster.target == '4.15.0' && cluster.updating && !cluster.installing",
        r"name.extract(r'^(\w+)-') == 'web' && name.extract('xyz') == '' && !name.matches('WEB')",
        "isPlatform('openshift-dns') && !isPlatform(namespace) && firstOf(message, '', node) == 'worker-1'",
        "'namespace package'.size() == 17",
        "[0, 1].exists(x, 1 / x == 1) && ![0, 2].all(x, 2 / x == 2)",
        "{1: 'a', true: 'b'}[1] == 'a' && {true: 'b'}[true] == 'b' && {1u: 'a'}[1] == 'a' && 1 in {1: 2}",
        "{5: 'a'}[object.spec.priority] == 'a' && {'5': 'a'}[object.spec.priority] == 'a' && {1: 2}[3] == null",
        "null != 0 && 0 != null && null != '' && null != [] && null == null && null == object.a",
        "object.a == 0 && 0 == object.a && object.a == '' && object.a == null && !(object.a != null)",
        "object.spec.priority != null && null != object.spec.priority && size(object.a) != null",
        "0 == get('Node', 'gone').spec.a && get('Node', 'gone').spec.a == 0",
        "[1, 2].map(x, [3, 4].filter(y, y > x + 1).map(y, x * y)) == [[3, 4], [8]]",
    ] {
        assert_eq!(outcome(expression), "true", "{expression}");
    }
}

#[test]
fn an_absent_field_acts_as_a_zero_value() {
    for (expression, holds) in [
        ("object.a.b.c == ''", true),
        (
            "object.a == 0 && object.a == false && object.a == null && object.a == [] && object.a == object.b",
            true,
        ),
        ("object.a != 'x' && !object.a && !has(object.a.b)", true),
        (
            "object.a < object.spec.priority && object.a + 1 == 1 && object.a + 'x' == 'x'",
            true,
        ),
        (
            "size(object.a) == 0 && object.a.all(x, false) && object.a.join(',') == '' && int(object.a) == 0",
            true,
        ),
        (
            "object.spec.containers[7].name == '' && object.a[0].b == '' && object.a['b'] == ''",
            true,
        ),
        (
            "object.a.exists(x, true) || 'x' in object.a || object.a in ['x']",
            false,
        ),
        (
            "object.a.contains('x') || object.a.matches('x') || object.a.split('/')[1] != ''",
            false,
        ),
        (
            "condition('Gone').status == 'False' || get('Node', 'gone').spec.unschedulable",
            false,
        ),
        (
            "age(object.a) < duration('1h') || age(object.a) >= duration('1h') || timestamp(object.a) < now",
            false,
        ),
        ("object.spec.priority == null || '' == null", false),
    ] {
        assert_eq!(outcome(expression), holds.to_string(), "{expression}");
    }
}

#[test]
fn a_real_error_fails_the_check() {
    for (expression, error) in [
        ("name > 3", "a string cannot be compared with an integer"),
        ("name", "expected true or false, found a string"),
        (
            "object.metadata.name.first == ''",
            "a string has no field `first`",
        ),
        (
            "object.spec.containers.name == ''",
            "a list has no field `name`",
        ),
        ("name.exists(x, true)", "expected a list"),
        ("int(name) == 0", "`int` failed on a string"),
        ("1 / object.a == 0", "division by zero"),
        ("[0, 2].exists(x, 2 / x == 2)", "division by zero"),
        ("[0, 1].all(x, 1 / x == 1)", "division by zero"),
        ("[0, 1].exists_one(x, 1 / x == 1)", "division by zero"),
        (
            "{[1]: 2} == {}",
            "expected a string, an integer or a boolean",
        ),
    ] {
        let outcome = outcome(expression);
        assert!(
            outcome.contains("check sample failed") && outcome.contains(error),
            "{expression}: {outcome}"
        );
    }
}

/// A string of ten to this power letters.
fn letters(power: usize) -> String {
    format!("'a'{}", ".replace('a', 'aaaaaaaaaa')".repeat(power))
}

#[test]
fn a_costly_rule_fails_and_nothing_absorbs_that() {
    let endless = (0..10).fold("true".to_owned(), |inner, depth| {
        format!("[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].all(v{depth}, {inner})")
    });
    let (many, long) = (letters(4) + ".split('')", letters(6));
    let doubled = ".map(x, [x, x, x, x, x, x, x, x])".repeat(12);
    for (expression, limit) in [
        (endless, "too many steps"),
        (format!("size({}) > 0", letters(11)), "a value of over"),
        (format!("size({many}.join({long})) > 0"), "a value of over"),
        (
            format!("size({}.split('')) > 0", letters(7)),
            "a value of over",
        ),
        (
            format!("[{long}].all(s, size({many}.map(x, s + x)) > 0)"),
            "a value of over",
        ),
        (format!("[{long}]{doubled} == []"), "a value of over"),
        (
            format!("[{long}].all(s, {many}.all(x, !s.contains('b')))"),
            "too many steps",
        ),
    ] {
        let outcome = outcome(&format!("{expression} || true"));
        assert!(
            outcome.contains("check sample failed") && outcome.contains(limit),
            "{expression}: {outcome}"
        );
    }
}

#[test]
fn a_long_list_is_filtered_within_the_cost_limit() {
    let list = letters(5) + ".split('')";
    let expression = format!("size({list}.filter(x, x == 'a').map(x, 1)) == 100000");
    assert_eq!(outcome(&expression), "true");
}

#[test]
fn agrees_with_the_cel_crate() {
    let library = cel::Context::default();
    let values = [
        "0", "2", "-1", "2.5", "2u", "''", "'ab'", "'b'", "true", "false", "[1, 2]", "[]",
    ];
    let forms = [
        "A == B",
        "A < B",
        "A >= B",
        "A in [B, 1]",
        "A + B == B + A",
        "(A != B ? A : B) == A",
        "[A, B].exists_one(x, x == A)",
    ];
    let pairs = values.iter().flat_map(|a| values.map(|b| (*a, b)));
    let generated = forms.iter().flat_map(|form| {
        pairs
            .clone()
            .map(|(a, b)| form.replace('A', a).replace('B', b))
    });
    let written = [
        "1 / 0 == 1 || true",
        "1 / 0 == 1 && false",
        "[1, 2, 3].filter(x, x % 2 == 1).map(x, x * 2) == [2, 6]",
        "{'a': 1}['a'] == 1 && 'a' in {'a': 1} && size({'a': 1}) == 1",
        "'abc'.startsWith('ab') && !'abc'.endsWith('ab') && size('abc') == 3",
    ];
    let (mut holding, mut failing) = (Vec::new(), Vec::new());
    for expression in generated.chain(written.map(String::from)) {
        match cel::Program::compile(&expression)
            .expect("valid CEL")
            .execute(&library)
        {
            Ok(cel::Value::Bool(true)) => holding.push(format!("({expression})")),
            Ok(_) => holding.push(format!("!({expression})")),
            Err(_) => failing.push(expression),
        }
    }
    for batch in holding.chunks(25) {
        if outcome(&batch.join(" && ")) != "true" {
            batch
                .iter()
                .for_each(|expression| assert_eq!(outcome(expression), "true", "{expression}"));
        }
    }
    for expression in failing.iter().step_by(7) {
        assert!(
            outcome(expression).contains("check sample failed"),
            "{expression}"
        );
    }
}
