ChemicalSynthesis:
  steps_numbered:
    text: Steps are numbered from 1 with no gap.
    require: >-
      sorted(s.has_order for s in self.has_synthesis_step)
      == list(range(1, len(self.has_synthesis_step) + 1))
    hint: number the steps from 1 to {len(self.has_synthesis_step)}, each number once
