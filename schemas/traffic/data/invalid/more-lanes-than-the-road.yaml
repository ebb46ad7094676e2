- {id: "traffic:ring-road", type: Segment, name: Ring road, startKm: 0, endKm: 12, lanes: 2}
- id: traffic:INC-RR-001
  type: Accident
  name: Pile-up on the ring road
  code: INC-RR-001
  occurredOn: traffic:ring-road
  km: 14
  blockedLanes: 3
