<?xml version="1.0" encoding="UTF-8"?>
<!-- The model types that shared-mime-info does not know. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ply">
    <comment>PLY mesh</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-off">
    <comment>OFF mesh</comment>
    <glob pattern="*.off"/>
  </mime-type>
  <mime-type type="application/x-fbx">
    <comment>FBX scene</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA scene</comment>
    <glob pattern="*.dae"/>
  </mime-type>
</mime-info>
