Synthesis:
  steps_numbered:
    text: Steps are numbered from 1 with no gap.
    require: "sorted(s.order for s in self.has_step) == list(range(1, len(self.has_step) + 1))"
    hint: "number the steps from 1 to {len(self.has_step)}, each number once"
Temperature:
  above_absolute_zero:
    text: No temperature lies below absolute zero.
    require: "self.value >= (0 if self.unit == \"K\" else -273.15)"
TimeSpan:
  not_negative:
    text: A time span is not negative.
    require: "self.value >= 0"
