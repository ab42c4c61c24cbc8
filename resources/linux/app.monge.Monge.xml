<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-monge-project">
    <comment>Monge project</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.monge.Monge"/>
    <glob pattern="*.monge"/>
  </mime-type>
  <mime-type type="application/x-cube-lut">
    <comment>Color lookup table</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cube"/>
  </mime-type>
</mime-info>
