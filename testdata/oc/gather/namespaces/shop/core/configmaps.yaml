apiVersion: v1
items:
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: trust, namespace: shop}
  data:
    bundle: |
      -----BEGIN CERTIFICATE-----
      MIIBIjCByaADAgECAgEHMAoGCCqGSM49BAMCMBIxEDAOBgNVBAMMB3Nob3AtY2Ew
      HhcNMjQwMTAxMDAwMDAwWhcNMzQwMTAxMDAwMDAwWjASMRAwDgYDVQQDDAdzaG9w
      LWNhMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE2ZE8IDnoHy5sJ8jRvLQjEzBA
      qmzYswoOg7p/Ch0JGDKQF1F6Oc+o0fxZJMj8C6Qnw88Il9U49VSoK4BGkFHGO6MQ
      MA4wDAYDVR0TBAUwAwEB/zAKBggqhkjOPQQDAgNIADBFAiEAhO9b+DrybVIqF3Tc
      MsEtEyU6LI7ul27Cnh38DtcbgMICIAQrDsvuY/wt32UaL5Jl1c+DeXopIUAwJtUt
      i/5apB0D
      -----END CERTIFICATE-----
      -----BEGIN CERTIFICATE-----
      Y3V0IHNob3J0
      -----END CERTIFICATE-----
kind: ConfigMapList
metadata: {}
