- id: traffic:INC-QY-20260811-001
  type: Accident
  name: Heavy truck rollover on the Qingyun Expressway
  chineseName: 青云高速重型货车侧翻事故
  code: INC-QY-20260811-001
  occurredOn: traffic:qingyun-42-58
  km: 50.2
  direction: northbound
  blockedLanes: 3
  heavyTruck: true
  injured: 2
  hazardousLeak: false
  spreadToOtherSide: false
- id: traffic:qingyun-42-58
  type: Segment
  name: Qingyun Expressway, km 42 to 58
  chineseName: 青云高速K42至K58路段
  startKm: 42
  endKm: 58
  lanes: 4
  managedBy: [traffic:maintenance-centre, traffic:police-brigade]
  hasCamera: [traffic:camera-49-8, traffic:camera-51-0, traffic:camera-56-8]
  hasJunction: [traffic:north-toll-station, traffic:south-interchange, traffic:yunxi-exit]
  rescueCoverage: [traffic:yunxi-light-rescue, traffic:qingyun-heavy-rescue]
  medicalCoverage: [traffic:community-hospital, traffic:trauma-centre]
  diversion: [traffic:g312-east, traffic:yunxi-connector]
- id: traffic:maintenance-centre
  type: Agency
  name: Qingyun Maintenance Centre
  chineseName: 青云养护中心
- id: traffic:police-brigade
  type: Agency
  name: Qingyun Motorway Police Brigade
  chineseName: 青云高速交警大队
- id: traffic:camera-49-8
  type: Camera
  name: Camera at km 49.8
  chineseName: K49.8摄像机
  km: 49.8
  online: true
- id: traffic:camera-51-0
  type: Camera
  name: Camera at km 51.0
  chineseName: K51.0摄像机
  km: 51.0
  online: true
- id: traffic:camera-56-8
  type: Camera
  name: Camera at km 56.8
  chineseName: K56.8摄像机
  km: 56.8
  online: true
- id: traffic:north-toll-station
  type: Junction
  name: North Toll Station
  chineseName: 北收费站
  km: 46
  entrance: true
  exit: true
- id: traffic:south-interchange
  type: Junction
  name: South Interchange
  chineseName: 南互通
  km: 55.5
  entrance: true
  exit: true
- id: traffic:yunxi-exit
  type: Junction
  name: Yunxi Junction
  chineseName: 云溪出入口
  km: 60
  entrance: true
  exit: true
- id: traffic:yunxi-light-rescue
  type: RescueStation
  name: Yunxi Light Rescue Point
  chineseName: 云溪轻型救援点
  etaMinutes: 6
  heavyTowing: false
  available: true
- id: traffic:qingyun-heavy-rescue
  type: RescueStation
  name: Qingyun Heavy Rescue Station
  chineseName: 青云重型救援站
  etaMinutes: 8
  heavyTowing: true
  available: true
- id: traffic:community-hospital
  type: Hospital
  name: Yunxi Community Hospital
  chineseName: 云溪社区医院
  etaMinutes: 7
  traumaCare: false
- id: traffic:trauma-centre
  type: Hospital
  name: Qingyun Trauma Centre
  chineseName: 青云创伤中心
  etaMinutes: 12
  traumaCare: true
- id: traffic:g312-east
  type: Route
  name: G312 East Line
  chineseName: G312东线
  status: available
  capacityPerHour: 1200
- id: traffic:yunxi-connector
  type: Route
  name: Yunxi Connector
  chineseName: 云溪连接线
  status: under construction
