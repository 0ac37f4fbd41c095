<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// Each person knows one secret. In a call, which takes one
// unit of time, two people tell each other all that they know.
// How soon can everybody know everything? Try:
//   schedule
// With one line, 4 or more people need 2 * PEOPLE - 4 calls.
// With enough lines they need log2(PEOPLE) rounds, rounded
// up, and one more if their number is odd.
const int PEOPLE = 4;
const int LINES = 1;
const int EVERYTHING = (1 &lt;&lt; PEOPLE) - 1;
typedef int[0,PEOPLE-1] person_t;

chan dial[PEOPLE], hang_up[PEOPLE];
int[0,LINES] busy_lines;
int[0,EVERYTHING] heard[PEOPLE]; // a bit for each secret

int knows(person_t p) {
    return heard[p] | 1 &lt;&lt; p;
}

void share(person_t a, person_t b) {
    heard[a] = heard[b] = knows(a) | knows(b);
}</declaration>
	<template>
		<name>Person</name>
		<parameter>const person_t id</parameter>
		<declaration>clock x;
person_t other;</declaration>
		<location id="id0" x="0" y="0">
			<name x="-10" y="-34">Idle</name>
		</location>
		<location id="id1" x="0" y="170">
			<name x="-10" y="136">Calling</name>
			<label kind="invariant" x="-10" y="187">x &lt;= 1</label>
		</location>
		<location id="id2" x="238" y="0">
			<name x="228" y="-34">Listening</name>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="select" x="8" y="34">p : person_t</label>
			<label kind="guard" x="8" y="51">p &gt; id &amp;&amp; busy_lines &lt; LINES &amp;&amp; knows(p) != knows(id)</label>
			<label kind="synchronisation" x="8" y="68">dial[p]!</label>
			<label kind="assignment" x="8" y="85">other = p, busy_lines++, x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id0"/>
			<label kind="guard" x="-43" y="51">x == 1</label>
			<label kind="synchronisation" x="-43" y="68">hang_up[other]!</label>
			<label kind="assignment" x="-43" y="85">share(id, other), busy_lines--</label>
			<nail x="-51" y="85"/>
		</transition>
		<transition>
			<source ref="id0"/>
			<target ref="id2"/>
			<label kind="synchronisation" x="127" y="-17">dial[id]?</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id0"/>
			<label kind="synchronisation" x="127" y="34">hang_up[id]?</label>
			<nail x="119" y="51"/>
		</transition>
	</template>
	<system>system Person;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; forall (p : person_t) knows(p) == EVERYTHING</formula>
			<comment>Holds. The fastest way there is the best order of calls.</comment>
		</query>
	</queries>
</nta>
