{
  "resourceType": "GMTileSet",
  "spriteId": {"name": "spr_bat", "path": "sprites/spr_bat/spr_bat.yy",},
  "tileWidth": 8,
  "tileHeight": 8,
}
