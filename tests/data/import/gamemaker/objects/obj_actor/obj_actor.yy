{
  "name": "obj_actor",
  "resourceType": "GMObject",
  "eventList": [
    {"eventType": 0, "eventNum": 0,},
    {"eventType": 3, "eventNum": 2,},
    {"eventType": 7, "eventNum": 7,},
  ],
  "parentObjectId": null,
}
