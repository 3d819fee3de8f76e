{
  "name": "obj_rock",
  "resourceType": "GMObject",
  "solid": true,
  "spriteId": null,
  "spriteMaskId": {"name": "spr_bat", "path": "sprites/spr_bat/spr_bat.yy",},
}
