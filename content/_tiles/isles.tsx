<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="isles" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="isles.png" width="128" height="48"/>
 <tile id="0" type="sea">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="water"/>
  </properties>
 </tile>
 <tile id="1" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="2" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="3" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="4" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="5" type="shore" probability="0.001">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="6" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="7" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="1"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="8" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="9" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="10" type="shore" probability="0.001">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="11" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="1"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="12" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="blocked"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="13" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="1"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="14" type="shore" probability="0.03">
  <properties>
   <property name="cost" value="1"/>
   <property name="look" value="sand"/>
  </properties>
 </tile>
 <tile id="15" type="grass">
  <properties>
   <property name="cost" value="1"/>
   <property name="look" value="plain"/>
  </properties>
 </tile>
 <tile id="16" type="oak">
  <properties>
   <property name="cost" value="4"/>
   <property name="look" value="forest"/>
  </properties>
 </tile>
 <tile id="17" type="fir">
  <properties>
   <property name="cost" value="4"/>
   <property name="look" value="forest"/>
  </properties>
 </tile>
 <tile id="18" type="cottage">
  <properties>
   <property name="cost" value="1"/>
   <property name="look" value="town"/>
  </properties>
 </tile>
 <tile id="19" type="flowers">
  <properties>
   <property name="cost" value="1"/>
  </properties>
 </tile>
 <tile id="20" type="rock">
  <properties>
   <property name="cost" value="blocked"/>
  </properties>
 </tile>
 <tile id="21" type="boat">
  <properties>
   <property name="cost" value="blocked"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Coast" type="corner" tile="15">
   <wangcolor name="Sea" color="#3a7fb8" tile="0" probability="1"/>
   <wangcolor name="Land" color="#7dbb55" tile="15" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
