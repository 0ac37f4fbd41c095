<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>clock x;</declaration>
	<template>
		<name>Lamp</name>
		<location id="id0" x="0" y="0">
			<name x="-10" y="-34">Off</name>
		</location>
		<location id="id1" x="238" y="0">
			<name x="228" y="-34">On</name>
			<label kind="invariant" x="228" y="17">x &lt;= 5</label>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="assignment" x="127" y="0">x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id0"/>
			<label kind="guard" x="127" y="34">x &gt;= 2</label>
			<nail x="119" y="51"/>
		</transition>
	</template>
	<system>system Lamp;</system>
	<queries>
		<query>
			<formula>Lamp.On --&gt; Lamp.Off</formula>
			<comment>tazone/1 {"pattern": "pattern: {Lamp.On} leads to {Lamp.Off}", "settings": "order=dfs"}</comment>
		</query>
		<query>
			<formula>E&lt;&gt; Lamp.On &amp;&amp; x == 5</formula>
			<comment></comment>
		</query>
	</queries>
</nta>
