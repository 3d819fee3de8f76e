{
  "name": "rm_blank",
  "layers": [],
  "roomSettings": {"Width": 64, "Height": 64,},
  "viewSettings": {"enableViews": false,},
  "views": [
    {
      "visible": true,
      "xview": 0,
      "yview": 0,
      "wview": 160,
      "hview": 120,
      "xport": 0,
      "yport": 0,
      "wport": 320,
      "hport": 240,
    },
  ],
  "resourceType": "GMRoom",
}
