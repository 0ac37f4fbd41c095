<?xml version="1.0" encoding="utf-8"?>
<nta>
  <declaration>// A sender hands over ROUNDS items. &lt;/script&gt;&lt;img src=x onerror=window.harmed=1&gt; &lt;!--
const int ROUNDS = 3;
int[0, 100000] sent;
int[-5, 5] debt;
bool last[2];
chan put;

void note()
{
    sent++;
    last[sent % 2] = true;
    debt = -(sent % 3);
}</declaration>
  <template>
    <name>Sender</name>
    <declaration>clock x;</declaration>
    <location id="id0" x="0" y="0"><name>Idle</name><label kind="invariant">x &lt;= 3</label></location>
    <location id="id1" x="260" y="0"><name>Ready</name><label kind="invariant">x &lt;= 1</label><label kind="comments">&lt;/script&gt;&lt;script&gt;window.harmed=1&lt;/script&gt;</label></location>
    <location id="id2" x="0" y="160"><name>Quit</name></location>
    <init ref="id0"/>
    <transition><source ref="id0"/><target ref="id1"/><label kind="guard">x &gt;= 2 &amp;&amp; sent &lt; ROUNDS /* &lt;/script&gt; */</label><label kind="assignment">x = 0</label><nail x="130" y="-50"/></transition>
    <transition><source ref="id1"/><target ref="id0"/><label kind="synchronisation">put!</label><label kind="assignment">note() /* &lt;img src=x onerror=window.harmed=1&gt; */</label><nail x="130" y="50"/></transition>
    <transition><source ref="id0"/><target ref="id2"/><label kind="guard">sent == 1 || sent == ROUNDS</label></transition>
  </template>
  <template>
    <name>Receiver</name>
    <location id="id3" x="0" y="0"><name>Even</name></location>
    <location id="id4" x="260" y="0"><name>Odd</name></location>
    <init ref="id3"/>
    <transition><source ref="id3"/><target ref="id4"/><label kind="synchronisation">put?</label><nail x="130" y="-50"/></transition>
    <transition><source ref="id4"/><target ref="id3"/><label kind="synchronisation">put?</label><nail x="130" y="50"/></transition>
  </template>
  <system>system Sender, Receiver;</system>
  <queries>
    <query><formula>A[] sent &lt; ROUNDS</formula><comment>&lt;img src=x onerror=window.harmed=1&gt;&lt;/script&gt;</comment></query>
    <query><formula>A[] debt &lt;= 0</formula><comment/></query>
    <query><formula>sup: sent</formula><comment/></query>
  </queries>
</nta>
