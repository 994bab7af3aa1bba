<tileset name="t" tilewidth="16" tileheight="16" tilecount="4" tilerendersize="grid" fillmode="preserve-aspect-fit" objectalignment="center">
<tileoffset x="1" y="-2"/>
<tile id="1"><image source="a.png" width="20" height="30"/><objectgroup><object x="0" y="0" width="9" height="9"><ellipse/></object></objectgroup></tile>
<tile id="2" type="Rock"><properties><property name="tags" type="list"><item value="mud"/></property><property name="body" type="class" propertytype="Body"><properties><property name="stops" type="int" propertytype="Who" value="3"/></properties></property></properties></tile>
</tileset>
