<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// A lamp with one button. One press gives a dim light,
// and a quick second press makes it bright. A bright lamp
// switches itself off after a while.
const int QUICK = 3;
const int TIMEOUT = 60;

chan press;</declaration>
	<template>
		<name>Lamp</name>
		<declaration>clock x; // time since the light changed</declaration>
		<location id="id0" x="0" y="0">
			<name x="17" y="-34">Off</name>
		</location>
		<location id="id1" x="272" y="0">
			<name x="289" y="-34">Dim</name>
		</location>
		<location id="id2" x="272" y="170">
			<name x="289" y="136">Bright</name>
			<label kind="invariant" x="289" y="187">x &lt;= TIMEOUT</label>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="85" y="-38">press?</label>
			<label kind="assignment" x="85" y="-21">x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id0"/>
			<label kind="guard" x="85" y="-123">x &gt;= QUICK</label>
			<label kind="synchronisation" x="85" y="-106">press?</label>
			<nail x="272" y="-85"/>
			<nail x="0" y="-85"/>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="guard" x="280" y="61">x &lt; QUICK</label>
			<label kind="synchronisation" x="280" y="78">press?</label>
			<label kind="assignment" x="280" y="95">x = 0</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id0"/>
			<label kind="synchronisation" x="76" y="111">press?</label>
			<nail x="68" y="170"/>
			<nail x="68" y="68"/>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id0"/>
			<label kind="guard" x="144" y="247">x == TIMEOUT</label>
			<nail x="272" y="255"/>
			<nail x="0" y="255"/>
		</transition>
	</template>
	<template>
		<name>Hand</name>
		<location id="id3" x="0" y="0">
			<name x="17" y="-34">Ready</name>
		</location>
		<init ref="id3"/>
		<transition>
			<source ref="id3"/>
			<target ref="id3"/>
			<label kind="synchronisation" x="51" y="-21">press!</label>
			<nail x="102" y="-34"/>
			<nail x="102" y="34"/>
		</transition>
	</template>
	<system>system Lamp, Hand;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; Lamp.Bright</formula>
			<comment>Holds. Two quick presses make the lamp bright.</comment>
		</query>
		<query>
			<formula>A[] not deadlock</formula>
			<comment>Holds. The button always works.</comment>
		</query>
		<query>
			<formula>Lamp.Bright --&gt; Lamp.Off</formula>
			<comment>Holds. A bright lamp goes off in the end.</comment>
		</query>
		<query>
			<formula>Lamp.Dim --&gt; Lamp.Off</formula>
			<comment>Fails. A dim lamp stays on for ever if nobody presses.</comment>
		</query>
		<query>
			<formula>sup{Lamp.Bright}: Lamp.x</formula>
			<comment>Gives &lt;=60. The lamp is never bright for longer than the timeout.</comment>
		</query>
	</queries>
</nta>
