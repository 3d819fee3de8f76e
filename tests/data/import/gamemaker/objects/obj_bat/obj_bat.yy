{
  "name": "obj_bat",
  "resourceType": "GMObject",
  "eventList": [
    {"eventType": 3, "eventNum": 0,},
    {"eventType": 4, "eventNum": 0,},
    {"eventType": 8, "eventNum": 0,},
  ],
  "parentObjectId": {"name": "obj_actor", "path": "objects/obj_actor/obj_actor.yy",},
  "spriteId": {"name": "spr_bat", "path": "sprites/spr_bat/spr_bat.yy",},
  "spriteMaskId": null,
}
