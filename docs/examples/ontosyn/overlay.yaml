# For OntoSyn (The World Avatar) with OM-2, which state little beyond domain and range:
#   ontoc build ontosyn-ogm.ttl om-2.0.rdf --overlay overlay.yaml --rules rules.yaml --existentials warn
classes:
  SynthesisStep:
    slot_usage:
      hasOrder: {required: true, minimum_value: 1}
  Measure:
    slot_usage:
      hasNumericalValue: {required: true, multivalued: false, range: decimal}
      hasUnit: {required: true, multivalued: false}

slots:
  hasOrder: {multivalued: false}
  hasSynthesisStep: {inlined: true}
  hasStepDuration: {inlined: true, multivalued: false}
  hasTargetTemperature: {inlined: true, multivalued: false}
  hasValue: {inlined: true, multivalued: false, range: Measure}
