<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// Several lines share one level crossing. The gate lets
// one train through and holds the others in a queue.
const int TRAINS = 3;
typedef int[0, TRAINS - 1] train_t;

chan near[TRAINS], hold[TRAINS], gone[TRAINS];
urgent chan go[TRAINS];</declaration>
	<template>
		<name>Train</name>
		<parameter>const train_t id</parameter>
		<declaration>clock x; // time in this location</declaration>
		<location id="id0" x="0" y="0">
			<name x="17" y="-34">Far</name>
		</location>
		<location id="id1" x="272" y="0">
			<name x="289" y="-34">Crossing</name>
			<label kind="invariant" x="289" y="17">x &lt;= 5</label>
		</location>
		<location id="id2" x="0" y="136">
			<name x="17" y="102">Near</name>
			<label kind="invariant" x="17" y="153">x &lt;= 20</label>
		</location>
		<location id="id3" x="272" y="204">
			<name x="289" y="170">Held</name>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id2"/>
			<label kind="synchronisation" x="8" y="52">near[id]!</label>
			<label kind="assignment" x="8" y="69">x = 0</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id1"/>
			<label kind="guard" x="280" y="120">x &gt;= 10</label>
			<label kind="assignment" x="280" y="137">x = 0</label>
			<nail x="272" y="136"/>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id0"/>
			<label kind="guard" x="85" y="-38">x &gt;= 3</label>
			<label kind="synchronisation" x="85" y="-21">gone[id]!</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id3"/>
			<label kind="synchronisation" x="8" y="196">hold[id]?</label>
			<nail x="0" y="204"/>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id2"/>
			<label kind="synchronisation" x="144" y="154">go[id]?</label>
			<label kind="assignment" x="144" y="171">x = 0</label>
			<nail x="136" y="170"/>
		</transition>
	</template>
	<template>
		<name>Gate</name>
		<declaration>// queue[0] has the crossing; the others wait in order.
train_t queue[TRAINS];
int[0, TRAINS] length;

void join(train_t t) {
    queue[length] = t;
    length++;
}

void advance() {
    for (i : int[1, TRAINS - 1])
        queue[i - 1] = queue[i];
    queue[TRAINS - 1] = 0;
    length--;
}

train_t first() { return queue[0]; }
train_t last() { return queue[length - 1]; }</declaration>
		<location id="id4" x="0" y="0">
			<name x="17" y="-34">Open</name>
		</location>
		<location id="id5" x="0" y="170">
			<name x="17" y="136">Closed</name>
		</location>
		<location id="id6" x="0" y="340">
			<name x="17" y="306">Warning</name>
			<committed/>
		</location>
		<init ref="id4"/>
		<transition>
			<source ref="id4"/>
			<target ref="id5"/>
			<label kind="select" x="8" y="53">t : train_t</label>
			<label kind="guard" x="8" y="70">length == 0</label>
			<label kind="synchronisation" x="8" y="87">near[t]?</label>
			<label kind="assignment" x="8" y="104">join(t)</label>
		</transition>
		<transition>
			<source ref="id4"/>
			<target ref="id5"/>
			<label kind="guard" x="-162" y="69">length &gt; 0</label>
			<label kind="synchronisation" x="-162" y="86">go[first()]!</label>
			<nail x="-170" y="0"/>
			<nail x="-170" y="170"/>
		</transition>
		<transition>
			<source ref="id5"/>
			<target ref="id4"/>
			<label kind="synchronisation" x="178" y="69">gone[first()]?</label>
			<label kind="assignment" x="178" y="86">advance()</label>
			<nail x="170" y="170"/>
			<nail x="170" y="0"/>
		</transition>
		<transition>
			<source ref="id5"/>
			<target ref="id6"/>
			<label kind="select" x="8" y="231">t : train_t</label>
			<label kind="synchronisation" x="8" y="248">near[t]?</label>
			<label kind="assignment" x="8" y="265">join(t)</label>
		</transition>
		<transition>
			<source ref="id6"/>
			<target ref="id5"/>
			<label kind="synchronisation" x="178" y="272">hold[last()]!</label>
			<nail x="170" y="340"/>
			<nail x="170" y="221"/>
		</transition>
	</template>
	<system>system Train, Gate;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; Train(0).Crossing</formula>
			<comment>Holds. The first train can get onto the crossing.</comment>
		</query>
		<query>
			<formula>A[] not deadlock</formula>
			<comment>Holds. Something can always happen next. To see it fail, change the guard of Near -&gt; Crossing to x &gt;= 30.</comment>
		</query>
		<query>
			<formula>A[] (sum (t : train_t) Train(t).Crossing) &lt;= 1</formula>
			<comment>Holds. Two trains are never on the crossing together.</comment>
		</query>
		<query>
			<formula>Train(0).Near --&gt; Train(0).Crossing</formula>
			<comment>Holds. A train that comes near gets across in the end.</comment>
		</query>
		<query>
			<formula>sup{Train(0).Held}: Train(0).x</formula>
			<comment>Gives &lt;=50. At worst a train waits for each of the other two to come near and cross.</comment>
		</query>
	</queries>
</nta>
