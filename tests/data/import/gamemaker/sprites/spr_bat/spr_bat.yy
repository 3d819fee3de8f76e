{
  "name": "spr_bat",
  "resourceType": "GMSprite",
  "width": 16,
  "height": 8,
  "origin": 4,
  "bbox_left": 2,
  "bbox_right": 11,
  "bbox_top": 1,
  "bbox_bottom": 6,
  "frames": [{"name": "up",},],
  "sequence": {"xorigin": 4, "yorigin": 8,},
}
