<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// Two cells in a row make a buffer of two. The finite-state tools show it:
//   product Left Right
//   compare Left_Right Buffer
// Moody has the same traces as Buffer, but may refuse a second item:
//   compare Buffer Moody
chan put, pass, get;</declaration>
	<template>
		<name>Left</name>
		<location id="id0" x="0" y="0">
			<name x="-10" y="-34">Free</name>
		</location>
		<location id="id1" x="238" y="0">
			<name x="228" y="-34">Full</name>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="127" y="34">put?</label>
			<nail x="119" y="51"/>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id0"/>
			<label kind="synchronisation" x="127" y="-17">pass!</label>
		</transition>
	</template>
	<template>
		<name>Right</name>
		<location id="id2" x="0" y="0">
			<name x="-10" y="-34">Free</name>
		</location>
		<location id="id3" x="238" y="0">
			<name x="228" y="-34">Full</name>
		</location>
		<init ref="id2"/>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="synchronisation" x="127" y="34">pass?</label>
			<nail x="119" y="51"/>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id2"/>
			<label kind="synchronisation" x="127" y="-17">get!</label>
		</transition>
	</template>
	<template>
		<name>Buffer</name>
		<location id="id4" x="0" y="0">
			<name x="-10" y="-34">Empty</name>
		</location>
		<location id="id5" x="0" y="170">
			<name x="-10" y="136">One</name>
		</location>
		<location id="id6" x="0" y="340">
			<name x="-10" y="306">Two</name>
		</location>
		<init ref="id4"/>
		<transition>
			<source ref="id4"/>
			<target ref="id5"/>
			<label kind="synchronisation" x="-43" y="68">put?</label>
			<nail x="-51" y="85"/>
		</transition>
		<transition>
			<source ref="id5"/>
			<target ref="id6"/>
			<label kind="synchronisation" x="-43" y="238">put?</label>
			<nail x="-51" y="255"/>
		</transition>
		<transition>
			<source ref="id6"/>
			<target ref="id5"/>
			<label kind="synchronisation" x="8" y="238">get!</label>
		</transition>
		<transition>
			<source ref="id5"/>
			<target ref="id4"/>
			<label kind="synchronisation" x="8" y="68">get!</label>
		</transition>
	</template>
	<template>
		<name>Moody</name>
		<location id="id7" x="0" y="0">
			<name x="-10" y="-34">Empty</name>
		</location>
		<location id="id8" x="0" y="170">
			<name x="-10" y="136">One</name>
		</location>
		<location id="id9" x="0" y="340">
			<name x="-10" y="306">Two</name>
		</location>
		<location id="id10" x="238" y="0">
			<name x="228" y="-34">Sulking</name>
		</location>
		<init ref="id7"/>
		<transition>
			<source ref="id7"/>
			<target ref="id8"/>
			<label kind="synchronisation" x="-43" y="68">put?</label>
			<nail x="-51" y="85"/>
		</transition>
		<transition>
			<source ref="id8"/>
			<target ref="id9"/>
			<label kind="synchronisation" x="-43" y="238">put?</label>
			<nail x="-51" y="255"/>
		</transition>
		<transition>
			<source ref="id9"/>
			<target ref="id8"/>
			<label kind="synchronisation" x="8" y="238">get!</label>
		</transition>
		<transition>
			<source ref="id8"/>
			<target ref="id7"/>
			<label kind="synchronisation" x="8" y="68">get!</label>
		</transition>
		<transition>
			<source ref="id7"/>
			<target ref="id10"/>
			<label kind="synchronisation" x="127" y="34">put?</label>
			<nail x="119" y="51"/>
		</transition>
		<transition>
			<source ref="id10"/>
			<target ref="id7"/>
			<label kind="synchronisation" x="127" y="-17">get!</label>
		</transition>
	</template>
	<template>
		<name>User</name>
		<location id="id11" x="0" y="0">
			<name x="-10" y="-34">Busy</name>
		</location>
		<init ref="id11"/>
		<transition>
			<source ref="id11"/>
			<target ref="id11"/>
			<label kind="synchronisation" x="8" y="-85">put!</label>
			<nail x="-34" y="-68"/>
			<nail x="34" y="-68"/>
		</transition>
		<transition>
			<source ref="id11"/>
			<target ref="id11"/>
			<label kind="synchronisation" x="76" y="-17">get?</label>
			<nail x="68" y="-34"/>
			<nail x="68" y="34"/>
		</transition>
	</template>
	<system>system Left, Right, User;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; Left.Full &amp;&amp; Right.Full</formula>
			<comment>Holds. Together the cells hold two items.</comment>
		</query>
		<query>
			<formula>A[] not deadlock</formula>
			<comment>Holds. The user can always put or get, or the cells pass an item on.</comment>
		</query>
	</queries>
</nta>
