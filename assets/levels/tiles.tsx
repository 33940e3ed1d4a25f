<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ledge" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="tiles.png" width="256" height="80"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="platform"/>
 <tile id="49" type="brick"/>
 <tile id="50" type="spikes"/>
 <tile id="53" type="platform"/>
 <tile id="54" type="brick"/>
 <tile id="55" type="spikes"/>
 <tile id="58" type="platform"/>
 <tile id="59" type="brick"/>
 <tile id="60" type="spikes"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="start"/>
 <tile id="65" type="goal"/>
 <tile id="66" type="checkpoint"/>
 <tile id="67" type="coin"/>
 <tile id="68" type="gem"/>
 <tile id="69" type="heart"/>
 <tile id="70" type="beetle"/>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="130"/>
   <frame tileid="72" duration="130"/>
   <frame tileid="73" duration="130"/>
  </animation>
 </tile>
 <tile id="74" type="crumble"/>
</tileset>
