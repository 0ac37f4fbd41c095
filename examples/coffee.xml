<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
	<declaration>// A coffee machine to generate tests for. Try:
//   generate-tests Machine
// A coin and then the button give a coffee: a strong one if
// the customer waits a little. Unused money comes back.
const int PRICE = 2;
const int PATIENCE = 30; // until the money comes back
const int STEEPING = 10; // the least wait for a strong one

chan coin, button;
chan weak, strong, refund;
int[0,PRICE] value; // of the coin that was just put in</declaration>
	<template>
		<name>Machine</name>
		<declaration>clock x;
int[0,2*PRICE] credit;</declaration>
		<location id="id0" x="238" y="170">
			<name x="228" y="136">Idle</name>
		</location>
		<location id="id1" x="0" y="340">
			<name x="-10" y="306">Counting</name>
			<committed/>
		</location>
		<location id="id2" x="0" y="170">
			<name x="-10" y="136">Paying</name>
			<label kind="invariant" x="-10" y="187">x &lt;= PATIENCE</label>
		</location>
		<location id="id3" x="238" y="340">
			<name x="228" y="306">Paid</name>
			<label kind="invariant" x="228" y="357">x &lt;= PATIENCE</label>
		</location>
		<location id="id4" x="238" y="0">
			<name x="228" y="-34">Weak</name>
			<label kind="invariant" x="228" y="17">x &lt;= 5</label>
		</location>
		<location id="id5" x="476" y="340">
			<name x="466" y="306">Grinding</name>
			<label kind="invariant" x="466" y="357">x &lt;= 4</label>
		</location>
		<location id="id6" x="476" y="170">
			<name x="466" y="136">Strong</name>
			<label kind="invariant" x="466" y="187">x &lt;= 8</label>
		</location>
		<init ref="id0"/>
		<transition>
			<source ref="id0"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="127" y="238">coin?</label>
			<label kind="assignment" x="127" y="255">credit = value, x = 0</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id2"/>
			<label kind="guard" x="8" y="238">credit &lt; PRICE</label>
		</transition>
		<transition>
			<source ref="id1"/>
			<target ref="id3"/>
			<label kind="guard" x="127" y="323">credit &gt;= PRICE</label>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id1"/>
			<label kind="synchronisation" x="-43" y="238">coin?</label>
			<label kind="assignment" x="-43" y="255">credit += value, x = 0</label>
			<nail x="-51" y="255"/>
		</transition>
		<transition>
			<source ref="id2"/>
			<target ref="id0"/>
			<label kind="guard" x="127" y="136">x == PATIENCE</label>
			<label kind="synchronisation" x="127" y="153">refund!</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id0"/>
			<label kind="guard" x="246" y="221">x == PATIENCE</label>
			<label kind="synchronisation" x="246" y="238">refund!</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id4"/>
			<label kind="guard" x="246" y="136">x &lt; STEEPING</label>
			<label kind="synchronisation" x="246" y="153">button?</label>
			<label kind="assignment" x="246" y="170">x = 0</label>
		</transition>
		<transition>
			<source ref="id3"/>
			<target ref="id5"/>
			<label kind="guard" x="365" y="306">x &gt;= STEEPING</label>
			<label kind="synchronisation" x="365" y="323">button?</label>
			<label kind="assignment" x="365" y="340">x = 0</label>
		</transition>
		<transition>
			<source ref="id5"/>
			<target ref="id6"/>
			<label kind="guard" x="484" y="238">x &gt;= 2</label>
			<label kind="assignment" x="484" y="255">x = 0</label>
		</transition>
		<transition>
			<source ref="id4"/>
			<target ref="id0"/>
			<label kind="guard" x="246" y="51">x &gt;= 3</label>
			<label kind="synchronisation" x="246" y="68">weak!</label>
		</transition>
		<transition>
			<source ref="id6"/>
			<target ref="id0"/>
			<label kind="guard" x="365" y="136">x &gt;= 6</label>
			<label kind="synchronisation" x="365" y="153">strong!</label>
		</transition>
	</template>
	<template>
		<name>Customer</name>
		<location id="id7" x="0" y="0">
			<name x="-10" y="-34">Any</name>
		</location>
		<init ref="id7"/>
		<transition>
			<source ref="id7"/>
			<target ref="id7"/>
			<label kind="select" x="8" y="-153">v : int[1,PRICE]</label>
			<label kind="synchronisation" x="8" y="-136">coin!</label>
			<label kind="assignment" x="8" y="-119">value = v</label>
			<nail x="-34" y="-119"/>
			<nail x="34" y="-119"/>
		</transition>
		<transition>
			<source ref="id7"/>
			<target ref="id7"/>
			<label kind="synchronisation" x="-60" y="-17">button!</label>
			<nail x="-68" y="34"/>
			<nail x="-68" y="-34"/>
		</transition>
		<transition>
			<source ref="id7"/>
			<target ref="id7"/>
			<label kind="synchronisation" x="8" y="51">weak?</label>
			<nail x="34" y="68"/>
			<nail x="-34" y="68"/>
		</transition>
		<transition>
			<source ref="id7"/>
			<target ref="id7"/>
			<label kind="synchronisation" x="76" y="-17">strong?</label>
			<nail x="68" y="-34"/>
			<nail x="68" y="34"/>
		</transition>
		<transition>
			<source ref="id7"/>
			<target ref="id7"/>
			<label kind="synchronisation" x="8" y="-85">refund?</label>
			<nail x="-34" y="-68"/>
			<nail x="34" y="-68"/>
		</transition>
	</template>
	<system>system Machine, Customer;</system>
	<queries>
		<query>
			<formula>E&lt;&gt; Machine.Strong</formula>
			<comment>Holds. Pay, wait, and press the button.</comment>
		</query>
		<query>
			<formula>A[] not deadlock</formula>
			<comment>Holds. The machine never gets stuck.</comment>
		</query>
		<query>
			<formula>Machine.Paid --&gt; Machine.Idle</formula>
			<comment>Holds. Money always ends in a coffee or a refund.</comment>
		</query>
	</queries>
</nta>
