id: mops:heating
type: Step
action: heat
temperature: {value: 80, unit: h}
