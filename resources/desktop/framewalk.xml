<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-framewalk-scene">
    <comment>Framewalk scene</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="framewalk"/>
    <glob pattern="*.scene.json"/>
    <magic priority="60">
      <match type="string" offset="0:64" value="&quot;framewalk-scene&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-framewalk-run">
    <comment>Framewalk run</comment>
    <generic-icon name="framewalk"/>
    <glob pattern="*.fwrun"/>
  </mime-type>
</mime-info>
