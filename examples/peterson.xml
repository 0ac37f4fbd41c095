<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// Peterson's algorithm lets one of two workers into a critical section.
// Nothing forces a worker to move, so progress needs fairness.
typedef int[0, 1] worker_t;

bool wants[worker_t];
worker_t turn;
broadcast chan enter[worker_t];</declaration>
	<template>
		<name>Worker</name>
		<parameter>const worker_t id</parameter>
		<location id="id0" x="0" y="0">
			<name x="-10" y="-34">Idle</name>
		</location>
		<location id="id1" x="0" y="170">
			<name x="-10" y="136">Asking</name>
		</location>
		<location id="id2" x="238" y="170">
			<name x="228" y="136">Waiting</name>
		</location>
		<location id="id3" x="238" y="0">
			<name x="228" y="-34">Critical</name>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="assignment" x="8" y="85">wants[id] = true</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="assignment" x="127" y="170">turn = 1 - id</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="guard" x="246" y="51">!wants[1 - id] || turn == id</label>
			<label kind="synchronisation" x="246" y="68">enter[id]!</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id0"/>
			<label kind="assignment" x="127" y="0">wants[id] = false</label>
		</transition>
	</template>
	<system>system Worker;</system>
	<queries>
		<query>
			<formula>ltl: G !({Worker(0).Critical} &amp;&amp; {Worker(1).Critical})</formula>
			<comment>Holds. The two are never inside together.</comment>
		</query>
		<query>
			<formula>ltl: G ({Worker(0).Waiting} -&gt; F {Worker(0).Critical})</formula>
			<comment>Fails. The worker may simply wait for ever.</comment>
		</query>
		<query>
			<formula>ltl: G ({Worker(0).Waiting} -&gt; F {Worker(0).Critical})</formula>
			<comment>Holds. The same, but its settings say that a worker who can move does so in the end.
tazone/1 {"settings": "fairness=weak"}</comment>
		</query>
		<query>
			<formula>ltl: G ({Worker(0).Waiting} &amp;&amp; {enter[1]!} -&gt; X (!{enter[1]!} W {enter[0]!}))</formula>
			<comment>Holds. A waiting worker is overtaken at most once.</comment>
		</query>
		<query>
			<formula>ltl: G ({enter[0]!} -&gt; X (!{enter[0]!} U {enter[1]!}))</formula>
			<comment>Fails. Even with fairness they need not take turns.
tazone/1 {"settings": "fairness=weak"}</comment>
		</query>
	</queries>
</nta>
