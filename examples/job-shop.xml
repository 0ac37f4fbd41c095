<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// A job shop. Each job needs the machines in an order of its
// own, and a machine does one thing at a time. Try:
//   schedule
const int JOBS = 4;
const int MACHINES = 3;
typedef int[0,JOBS-1] job_t;
typedef int[0,MACHINES-1] machine_t;

// For each job and each of its steps: where, and how long.
const machine_t WHERE[JOBS][MACHINES] = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}};
const int LENGTH[JOBS][MACHINES] = {
    {4, 3, 2}, {2, 5, 4}, {5, 3, 3}, {3, 2, 6}};

chan start[MACHINES], stop[MACHINES];</declaration>
	<template>
		<name>Job</name>
		<parameter>const job_t id</parameter>
		<declaration>clock x;
machine_t step;</declaration>
		<location id="id0" x="0" y="0">
			<name x="-10" y="-34">Waiting</name>
		</location>
		<location id="id1" x="0" y="170">
			<name x="-10" y="136">Working</name>
			<label kind="invariant" x="-10" y="187">x &lt;= LENGTH[id][step]</label>
		</location>
		<location id="id2" x="0" y="340">
			<name x="-10" y="306">Done</name>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="8" y="68">start[WHERE[id][step]]!</label>
			<label kind="assignment" x="8" y="85">x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id0"/>
			<label kind="guard" x="-43" y="51">x == LENGTH[id][step] &amp;&amp; step &lt; MACHINES - 1</label>
			<label kind="synchronisation" x="-43" y="68">stop[WHERE[id][step]]!</label>
			<label kind="assignment" x="-43" y="85">step++</label>
			<nail x="-51" y="85"/>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="guard" x="8" y="221">x == LENGTH[id][step] &amp;&amp; step == MACHINES - 1</label>
			<label kind="synchronisation" x="8" y="238">stop[WHERE[id][step]]!</label>
		</transition>
	</template>
	<template>
		<name>Machine</name>
		<parameter>const machine_t id</parameter>
		<location id="id3" x="0" y="0">
			<name x="-10" y="-34">Free</name>
		</location>
		<location id="id4" x="238" y="0">
			<name x="228" y="-34">Busy</name>
		</location>
		<init ref="id3"/>
		<transition>
			<source ref="id3"/>
			<target ref="id4"/>
			<label kind="synchronisation" x="127" y="-17">start[id]?</label>
		</transition>
		<transition>
			<source ref="id4"/>
			<target ref="id3"/>
			<label kind="synchronisation" x="127" y="34">stop[id]?</label>
			<nail x="119" y="51"/>
		</transition>
	</template>
	<system>system Job, Machine;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; forall (j : job_t) Job(j).Done</formula>
			<comment>Holds. The fastest way there is the best schedule.</comment>
		</query>
		<query>
			<formula>Job(0).Working --&gt; !Job(0).Working</formula>
			<comment>Holds. A job that has a machine gets to the end of its step.</comment>
		</query>
	</queries>
</nta>
