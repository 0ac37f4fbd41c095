#include "tests/document/samples.h"

#include <unistd.h>

const char sample_xml[] =
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
    "<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.6//EN' 'flat-1_6.dtd'>\n"
    "<nta>\n"
    "  <!-- café -->\n"
    "  <declaration>clock x;\n"
    "bool b = 2 > 1 &amp;&amp; true; <!-- aside -->\n"
    "<![CDATA[bool c = 1 < 2;\n"
    "int n;]]>\n"
    "chan go;</declaration>\n"
    "  <template>\n"
    "    <name x=\"5\" y=\"5\"> Lamp </name>\n"
    "    <declaration/>\n"
    "    <location id='id0' x='0' y='0' vendor=\"kept\">\n"
    "      <name x=\"-10\" y=\"-34\">Off</name>\n"
    "      <label kind=\"testcodeEnter\">off();</label>\n"
    "    </location>\n"
    "    <location id=\"id1\" x=\"200\" y=\"0\" color=\"#ff0000\">\n"
    "      <name x=\"190\" y=\"-34\">On</name>\n"
    "      <label kind=\"invariant\" x=\"190\" y=\"17\">x &lt;= 5</label>\n"
    "      <urgent/>\n"
    "    </location>\n"
    "    <location id=\"id2\" x=\"100\" y=\"100\"/>\n"
    "    <branchpoint id=\"id3\" x=\"300\" y=\"100\"/>\n"
    "    <init ref=\"id0\"/>\n"
    "    <transition id=\"id4\">\n"
    "      <source ref=\"id0\"/>\n"
    "      <target ref=\"id1\"/>\n"
    "      <label kind=\"guard\" x=\"80\" y=\"-20\">x &gt; 1 &amp;&amp; b</label>\n"
    "      <nail x=\"100\" y=\"-40\"/>\n"
    "    </transition>\n"
    "    <transition controllable=\"false\">\n"
    "      <source ref=\"id1\"/>\n"
    "      <target ref=\"id2\"/>\n"
    "    </transition>\n"
    "  </template>\n"
    "  <lsc><name>Chart</name><instance id=\"id9\"/></lsc>\n"
    "  <system>system Lamp;</system>\n"
    "  <queries>\n"
    "    <option key=\"--diagnostic\" value=\"0\"/>\n"
    "    <query>\n"
    "      <formula>E&lt;&gt; Lamp.On\n"
    "      </formula>\n"
    "      <comment/>\n"
    "      <result outcome=\"success\" type=\"quality\" timestamp=\"2024-01-02\"/>\n"
    "    </query>\n"
    "  </queries>\n"
    "</nta>\n";

const char sample_compact_xml[] =
    "<nta><template><name>P</name><location id=\"a\"><name>A</name></location><location "
    "id=\"b\"/><init ref=\"a\"/><transition><source ref=\"a\"/><target "
    "ref=\"b\"/></transition></template><system>system "
    "P;</system><queries><query><formula/><comment/></query></queries></nta>";

const char sample_xta[] = "// process Fake() {\n"
                          "clock x; chan go;\n"
                          "\n"
                          "process Lamp(const int id) {\n"
                          "    int n;\n"
                          "    void tick() { n++; }\n"
                          "    state Off, On { x <= 5 }, // lit\n"
                          "          Dim;\n"
                          "    commit Dim;\n"
                          "    init Off;\n"
                          "    trans\n"
                          "        Off -> On { guard x > 1; sync go?; }, // first\n"
                          "            -> Dim { assign tick(); },\n"
                          "        On -u-> Off { /* nothing */ };\n"
                          "}\n"
                          "First = Lamp(1);\n"
                          "int late;\n"
                          "process Old { state s; urgent s; init s; }\n"
                          "system First, Old;\n";

const char sample_ugi[] = "process Lamp graphinfo {\n"
                          "templateName (5,5);\n"
                          "location Off (0,0);\n"
                          "locationName Off(-10,-30);\n"
                          "location On (200,100);\n"
                          "location Dim (0,200);\n"
                          "trans Off On 1 (10,-40);\n"
                          "guard Off On 1 (0,-17);\n"
                          "}\n";

const char sample_queries[] = "// A header\n"
                              "\n"
                              "/*\n"
                              "Reachable\n"
                              "*/\n"
                              "E<> First.On and \\\n"
                              "    x > 2 // aside\n"
                              "\n"
                              "A[] not deadlock\n";

const char sample_main_json[] =
    "{\n"
    "  \"name\": \"Main\",\n"
    "  \"declarations\": \"clock x;\\nbool lit \\u003d false;\",\n"
    "  \"locations\": [],\n"
    "  \"initial_location\": {\n"
    "    \"id\": \"L0\",\n"
    "    \"type\": \"INITIAL\",\n"
    "    \"x\": 20.0,\n"
    "    \"y\": 20.0,\n"
    "    \"color\": \"6\"\n"
    "  },\n"
    "  \"final_location\": {\"id\": \"L1\", \"type\": \"FINAl\", \"x\": 430.5, \"y\": 280.0, "
    "\"color\": \"2\"},\n"
    "  \"jorks\": [{\"x\": 50.0, \"y\": 40.0, \"id\": \"F0\", \"type\": \"FORK\"}],\n"
    "  \"sub_components\": [\n"
    "    {\n"
    "      \"component\": \"Lamp\",\n"
    "      \"identifier\": \"desk\",\n"
    "      \"x\": 100.0,\n"
    "      \"y\": 80.0\n"
    "    }\n"
    "  ],\n"
    "  \"edges\": [\n"
    "    {\"source_location\": \"L0\", \"target_jork\": \"F0\"},\n"
    "    {\"source_jork\": \"F0\", \"target_sub_component\": \"desk\", \"nails\": []},\n"
    "    {\"uuid\": \"e3\", \"target_location\": \"L1\", \"source_sub_component\": \"desk\", "
    "\"vendor\": [true, true]}\n"
    "  ],\n"
    "  \"main\": true,\n"
    "  \"color\": \"6\"\n"
    "}\n";

const char sample_lamp_json[] =
    "{\"name\":\"Lamp\",\"declarations\":\"\",\"locations\":[{\"id\":\"L4\",\"nickname\":\"Warm\","
    "\"invariant\":\"\\ud83d\\ude00 x \\u003c "
    "5\",\"urgency\":\"URGENT\",\"x\":90,\"y\":90,\"vendor\":1}],\"initial_location\":{\"id\":"
    "\"L2\",\"nickname\":\"Dark\",\"x\":20,\"y\":20},\"final_location\":{\"id\":\"L3\",\"x\":280,"
    "\"y\":180},\"edges\":[{\"source_location\":\"L2\",\"target_location\":\"L4\",\"guard\":\"x >= "
    "2\",\"nails\":[{\"x\":50,\"y\":70,\"property_type\":\"GUARD\",\"property_x\":7,\"property_y\":"
    "-7}]}],\"main\":false}";

const char sample_queries_json[] = "[\n"
                                   "  {\n"
                                   "    \"query\": \"E<> desk.L3\",\n"
                                   "    \"comment\": \"\",\n"
                                   "    \"is_periodic\": true\n"
                                   "  }\n"
                                   "]";

const char *write_afresh(Scratch *scratch, const char *name, const char *text)
{
    unlink(scratch_path(scratch, name));
    return scratch_write(scratch, name, text);
}

const char *write_sample_xml(Scratch *scratch)
{
    return write_afresh(scratch, "model/lamp.xml", sample_xml);
}

const char *write_sample_compact_xml(Scratch *scratch)
{
    write_afresh(scratch, "model/lamp.q", sample_queries);
    return write_afresh(scratch, "model/lamp.xml", sample_compact_xml);
}

const char *write_sample_xta(Scratch *scratch)
{
    write_afresh(scratch, "model/lamp.q", sample_queries);
    write_afresh(scratch, "model/lamp.ugi", sample_ugi);
    return write_afresh(scratch, "model/lamp.xta", sample_xta);
}

const char *write_sample_project(Scratch *scratch)
{
    write_afresh(scratch, "model/Main.json", sample_main_json);
    write_afresh(scratch, "model/light.json", sample_lamp_json);
    write_afresh(scratch, "model/Queries.json", sample_queries_json);
    write_afresh(scratch, "model/package.json", "{\"name\": \"foreign\"}");
    return scratch_path(scratch, "model");
}
