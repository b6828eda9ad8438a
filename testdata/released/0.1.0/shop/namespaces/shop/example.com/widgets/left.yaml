apiVersion: example.com/v1
kind: Widget
metadata: {name: left, namespace: shop}
spec:
  example.com/teeth: 9
  oiled: false
status: {phase: Jammed, message: grit blocks cog 7, since: "2026-03-12T08:00:00Z"}
