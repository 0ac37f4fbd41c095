<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// Fischer's protocol: mutual exclusion from one shared
// variable and timing. A process writes its number, then
// waits for longer than any other write can take. If the
// number is still there, it may enter.
const int PROCESSES = 4;
const int WRITE = 2; // a write takes at most this long
const int PAUSE = 2; // safe only if PAUSE &gt;= WRITE
typedef int[1, PROCESSES] number_t;

int[0, PROCESSES] owner; // 0 is nobody</declaration>
	<template>
		<name>Process</name>
		<parameter>const number_t me</parameter>
		<declaration>clock x;</declaration>
		<location id="id0" x="0" y="0">
			<name x="17" y="-34">Idle</name>
		</location>
		<location id="id1" x="272" y="0">
			<name x="289" y="-34">Writing</name>
			<label kind="invariant" x="289" y="17">x &lt;= WRITE</label>
		</location>
		<location id="id2" x="272" y="170">
			<name x="289" y="136">Pausing</name>
		</location>
		<location id="id3" x="0" y="170">
			<name x="17" y="136">Inside</name>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="guard" x="85" y="-38">owner == 0</label>
			<label kind="assignment" x="85" y="-21">x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="assignment" x="280" y="77">owner = me,
x = 0</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id1"/>
			<label kind="guard" x="416" y="69">owner == 0</label>
			<label kind="assignment" x="416" y="86">x = 0</label>
			<nail x="408" y="170"/>
			<nail x="408" y="0"/>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="guard" x="85" y="149">x &gt; PAUSE &amp;&amp;
owner == me</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id0"/>
			<label kind="assignment" x="8" y="77">owner = 0</label>
		</transition>
	</template>
	<system>system Process;</system>
	<queries>
		<query>
			<formula>A[] (sum (p : number_t) Process(p).Inside) &lt;= 1</formula>
			<comment>Holds. At most one process is inside. With --set PAUSE=1 it fails.</comment>
		</query>
		<query>
			<formula>A[] not deadlock</formula>
			<comment>Holds. Some process can always move.</comment>
		</query>
		<query>
			<formula>E&lt;&gt; Process(1).Inside</formula>
			<comment>Holds. The first process can get in.</comment>
		</query>
		<query>
			<formula>Process(1).Writing --&gt; Process(1).Inside</formula>
			<comment>Fails. The protocol is not fair: a process may wait for ever.</comment>
		</query>
	</queries>
</nta>
