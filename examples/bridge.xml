<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// Four hikers must cross a bridge at night. It bears two
// at most, who walk at the slower one's pace, and nobody
// crosses without the only torch. How fast can it be done?
const int HIKERS = 4;
typedef int[0, HIKERS - 1] hiker_t;
const int MINUTES[HIKERS] = {1, 2, 5, 10};

bool east[HIKERS]; // who is on the east bank, or bound for it
clock elapsed;</declaration>
	<template>
		<name>Torch</name>
		<declaration>clock x;
int[0, 10] trip; // minutes that this crossing takes

// Hikers a and b are both on that bank; a == b walks alone.
bool on(bool bank, hiker_t a, hiker_t b) {
    return a &lt;= b &amp;&amp; east[a] == bank &amp;&amp; east[b] == bank;
}

void walk(hiker_t a, hiker_t b) {
    east[a] = !east[a];
    east[b] = east[a];
    trip = MINUTES[a] &gt;? MINUTES[b];
    x = 0;
}</declaration>
		<location id="id0" x="0" y="0">
			<name x="17" y="-34">West</name>
		</location>
		<location id="id1" x="272" y="0">
			<name x="289" y="-34">Going</name>
			<label kind="invariant" x="289" y="17">x &lt;= trip</label>
		</location>
		<location id="id2" x="272" y="170">
			<name x="289" y="136">East</name>
		</location>
		<location id="id3" x="0" y="170">
			<name x="17" y="136">Returning</name>
			<label kind="invariant" x="17" y="187">x &lt;= trip</label>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="select" x="85" y="-55">a : hiker_t,
b : hiker_t</label>
			<label kind="guard" x="85" y="-38">on(false, a, b)</label>
			<label kind="assignment" x="85" y="-21">walk(a, b)</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="guard" x="280" y="77">x == trip</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="select" x="85" y="115">a : hiker_t,
b : hiker_t</label>
			<label kind="guard" x="85" y="132">on(true, a, b)</label>
			<label kind="assignment" x="85" y="149">walk(a, b)</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id0"/>
			<label kind="guard" x="8" y="77">x == trip</label>
		</transition>
	</template>
	<system>system Torch;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; Torch.East &amp;&amp; forall (h : hiker_t) east[h]</formula>
			<comment>Holds. Everyone can get across. Ask for the fastest trace to see how.</comment>
		</query>
		<query>
			<formula>E&lt;&gt; Torch.East &amp;&amp; elapsed &lt; 17 &amp;&amp; forall (h : hiker_t) east[h]</formula>
			<comment>Fails. It cannot be done in under 17 minutes.</comment>
		</query>
		<query>
			<formula>inf{Torch.East &amp;&amp; forall (h : hiker_t) east[h]}: elapsed</formula>
			<comment>Gives &gt;=17. The two slowest must walk together.</comment>
		</query>
		<query>
			<formula>A[] not deadlock</formula>
			<comment>Holds. Somebody can always carry the torch back.</comment>
		</query>
	</queries>
</nta>
