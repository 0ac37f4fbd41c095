<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// A sliding door with one button. Its requirements are patterns:
// Enter on one in the queries panel opens it in the builder.
const int TRAVEL = 3; // the longest that opening or closing takes
const int HOLD = 8;   // how long it stays open at least

broadcast chan press;</declaration>
	<template>
		<name>Door</name>
		<declaration>clock x;</declaration>
		<location id="id0" x="0" y="0">
			<name x="-10" y="-34">Closed</name>
		</location>
		<location id="id1" x="238" y="0">
			<name x="228" y="-34">Opening</name>
			<label kind="invariant" x="228" y="17">x &lt;= TRAVEL</label>
		</location>
		<location id="id2" x="238" y="170">
			<name x="228" y="136">Open</name>
			<label kind="invariant" x="228" y="187">x &lt;= HOLD + 2</label>
		</location>
		<location id="id3" x="0" y="170">
			<name x="-10" y="136">Closing</name>
			<label kind="invariant" x="-10" y="187">x &lt;= TRAVEL</label>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="127" y="-17">press?</label>
			<label kind="assignment" x="127" y="0">x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="guard" x="246" y="68">x &gt;= 2</label>
			<label kind="assignment" x="246" y="85">x = 0</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="guard" x="127" y="153">x &gt;= HOLD</label>
			<label kind="assignment" x="127" y="170">x = 0</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="127" y="68">press?</label>
			<label kind="assignment" x="127" y="85">x = 0</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id0"/>
			<label kind="guard" x="8" y="68">x &gt;= 2</label>
		</transition>
	</template>
	<template>
		<name>Visitor</name>
		<location id="id4" x="0" y="0">
			<name x="-10" y="-34">Outside</name>
		</location>
		<init ref="id4"/>
		<transition>
			<source ref="id4"/>
			<target ref="id4"/>
			<label kind="synchronisation" x="8" y="-85">press!</label>
			<nail x="-34" y="-68"/>
			<nail x="34" y="-68"/>
		</transition>
	</template>
	<system>system Door, Visitor;</system>
	<queries>
		<query>
			<formula>pattern: {opening: Door.Opening} precedes {open: Door.Open}</formula>
			<comment>Holds. The door does not jump open.</comment>
		</query>
		<query>
			<formula>pattern: never {Door.Closed} between {opening: Door.Opening} and {open: Door.Open}</formula>
			<comment>Holds. Once it starts to open, it opens fully.</comment>
		</query>
		<query>
			<formula>pattern: {press!} leads to {open: Door.Open} within TRAVEL</formula>
			<comment>Fails. The visitor can press endlessly often while no time passes.</comment>
		</query>
		<query>
			<formula>pattern: {press!} leads to {open: Door.Open} within TRAVEL</formula>
			<comment>Holds. The same, but its settings leave such runs out.
tazone/1 {"settings": "zeno=ignore"}</comment>
		</query>
		<query>
			<formula>pattern: {open: Door.Open} lasts at least HOLD</formula>
			<comment>Holds. There is time to walk through.</comment>
		</query>
		<query>
			<formula>pattern: {open: Door.Open} lasts less than {HOLD + 2}</formula>
			<comment>Fails. It can stay open for exactly that long.</comment>
		</query>
		<query>
			<formula>pattern: {Door.Closed} recurs within 60</formula>
			<comment>Fails. Pressing while it closes keeps it from ever being closed.
tazone/1 {"settings": "zeno=ignore"}</comment>
		</query>
		<query>
			<formula>A[] not (Door.Closing &amp;&amp; Door.x &gt; TRAVEL)</formula>
			<comment>Holds. UPPAAL has a query for this one, so it is saved as that.
tazone/1 {"pattern": "pattern: never {Door.Closing &amp;&amp; Door.x &gt; TRAVEL}"}</comment>
		</query>
	</queries>
</nta>
