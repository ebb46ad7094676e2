slots:
  # A step or a quantity has no life apart from its owner, so it nests there.
  hasStep: {inlined: true}
  metalLoading: {inlined: true}
  temperature: {inlined: true}
  duration: {inlined: true}
  hasLigand: {rename: ligands}
