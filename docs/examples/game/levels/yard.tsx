<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="yard" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <tile id="1" type="wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="gate">
  <properties>
   <property name="solid" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="3" type="pond"/>
</tileset>
