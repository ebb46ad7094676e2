- id: mops:copper-paddlewheel
  type: MetalCenter
  name: Cu2 paddlewheel
- id: mops:isophthalate
  type: Ligand
  name: isophthalate
  smiles: "[O-]C(=O)c1cccc(c1)C(=O)[O-]"
- id: mops:mop-1
  type: MOP
  formulaNotation: "[Cu2]12[m-BDC]24"
  metalCenter: mops:copper-paddlewheel
  ligands: [mops:isophthalate]
  solventSystem: DMF/ethanol
  yieldPercent: 65
- id: mops:mop-1-synthesis
  type: Synthesis
  produces: mops:mop-1
  hasStep:
    - {order: 1, action: dissolve}
    - order: 2
      action: heat
      temperature: {value: 80, unit: °C}
      duration: {value: 24, unit: h}
    - {order: 3, action: filter}
