Segment:
  runs_forward:
    text: A segment ends after it starts.
    require: "self.start_km < self.end_km"
Accident:
  lies_on_segment:
    text: An accident lies within its segment.
    require: "self.occurred_on.start_km <= self.km <= self.occurred_on.end_km"
    hint: "give a km from {self.occurred_on.start_km} to {self.occurred_on.end_km}, or another segment"
  lanes_exist:
    text: An accident blocks no more lanes than its segment has.
    require: "self.blocked_lanes <= self.occurred_on.lanes"
  verify_with_cameras:
    text: Verify the report with the online cameras within 3 km.
    source: "Incident manual, 2.1"
    select: self.occurred_on.has_camera
    where:
    - {"test": "it.online", "reason": "It is offline."}
    - {"test": "abs(it.km - self.km) <= 3", "reason": "It is {abs(it.km - self.km)} km away."}
  control_entrance:
    text: Hold traffic at the nearest entrance upstream.
    source: "Incident manual, 3.1"
    select: self.occurred_on.has_junction
    where:
    - {"test": "it.entrance", "reason": "It has no entrance."}
    - {"test": "it.km < self.km if self.direction == \"northbound\" else it.km > self.km", "reason": "It is not upstream."}
    order_by:
    - "abs(it.km - self.km)"
    keep: 1
  guide_to_exit:
    text: Clear traffic through the nearest exit downstream.
    source: "Incident manual, 3.2"
    select: self.occurred_on.has_junction
    where:
    - {"test": "it.exit", "reason": "It has no exit."}
    - {"test": "it.km > self.km if self.direction == \"northbound\" else it.km < self.km", "reason": "It is not downstream."}
    order_by:
    - "abs(it.km - self.km)"
    keep: 1
  close_one_direction:
    text: Close the affected direction when three quarters of its lanes are blocked.
    source: "Incident manual, 4.2"
    when: "self.blocked_lanes / self.occurred_on.lanes >= 0.75"
    advise: "Close the {self.direction} side for now."
  close_both_directions:
    text: "Close both directions only on a hazardous leak, or if the accident spreads to the other side."
    source: "Incident manual, 4.3"
    when: self.hazardous_leak or self.spread_to_other_side
    advise: Close both directions.
  choose_rescue:
    text: "A heavy truck needs an available station that can tow it; the quickest wins."
    source: "Incident manual, 5.1"
    when: self.heavy_truck
    select: self.occurred_on.rescue_coverage
    where:
    - it.heavy_towing
    - it.available
    order_by:
    - it.eta_minutes
    keep: 1
  choose_hospital:
    text: "Injuries need trauma care; the quickest wins."
    source: "Incident manual, 5.2"
    when: "self.injured > 0"
    select: self.occurred_on.medical_coverage
    where:
    - it.trauma_care
    order_by:
    - it.eta_minutes
    keep: 1
  choose_diversions:
    text: Divert only onto available routes.
    source: "Incident manual, 6.1"
    select: self.occurred_on.diversion
    where:
    - "it.status == \"available\""
  inform_the_public:
    text: Use judgment about a public notice.
