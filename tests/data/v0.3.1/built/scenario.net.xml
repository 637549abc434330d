<?xml version='1.0' encoding='UTF-8'?>
<net xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="1.20" junctionCornerDetail="5" walkingareas="true" limitTurnSpeed="5.50" avoidOverlap="0" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="-648937.53,-5317986.02" convBoundary="0.00,0.00,500.70,499.19" origBoundary="10.996644,47.997754,11.003356,48.002246" projParameter="+proj=utm +zone=32 +ellps=WGS84 +datum=WGS84 +units=m +no_defs"/>

    <type id="highway.secondary" priority="11" numLanes="1" speed="13.89" disallow="tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" oneway="0"/>

    <edge id=":101_w0" function="walkingarea">
        <lane id=":101_w0_0" index="0" allow="pedestrian" speed="2.78" length="14.80" width="2.00" shape="0.17,236.70 0.22,234.70 -0.22,251.50 -0.17,249.50"/>
    </edge>
    <edge id=":104_0" function="internal">
        <lane id=":104_0_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.75" shape="260.62,254.67 258.16,254.95 256.39,255.96 256.26,256.16"/>
    </edge>
    <edge id=":104_1" function="internal">
        <lane id=":104_1_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="260.62,254.67 239.83,254.13"/>
        <lane id=":104_1_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="260.71,251.47 239.91,250.93"/>
    </edge>
    <edge id=":104_3" function="internal">
        <lane id=":104_3_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="5.01" shape="260.71,251.47 255.76,250.63"/>
    </edge>
    <edge id=":104_16" function="internal">
        <lane id=":104_16_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.28" shape="256.26,256.16 255.29,257.68 254.88,260.12"/>
    </edge>
    <edge id=":104_17" function="internal">
        <lane id=":104_17_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="14.34" shape="255.76,250.63 255.48,250.58 251.79,248.24 249.63,244.43 249.02,239.16"/>
    </edge>
    <edge id=":104_4" function="internal">
        <lane id=":104_4_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.75" shape="255.42,239.33 255.71,241.79 256.71,243.56 256.91,243.69"/>
    </edge>
    <edge id=":104_5" function="internal">
        <lane id=":104_5_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="255.42,239.33 254.88,260.12"/>
        <lane id=":104_5_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="252.22,239.24 251.68,260.04"/>
    </edge>
    <edge id=":104_7" function="internal">
        <lane id=":104_7_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="5.01" shape="252.22,239.24 251.38,244.19"/>
    </edge>
    <edge id=":104_18" function="internal">
        <lane id=":104_18_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.28" shape="256.91,243.69 258.43,244.66 260.87,245.07"/>
    </edge>
    <edge id=":104_19" function="internal">
        <lane id=":104_19_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="14.34" shape="251.38,244.19 251.33,244.47 248.99,248.16 245.18,250.32 239.91,250.93"/>
    </edge>
    <edge id=":104_8" function="internal">
        <lane id=":104_8_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.75" shape="240.08,244.53 242.54,244.25 244.31,243.24 244.44,243.04"/>
    </edge>
    <edge id=":104_9" function="internal">
        <lane id=":104_9_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="240.08,244.53 260.87,245.07"/>
        <lane id=":104_9_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="239.99,247.73 260.79,248.27"/>
    </edge>
    <edge id=":104_11" function="internal">
        <lane id=":104_11_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="5.01" shape="239.99,247.73 244.94,248.57"/>
    </edge>
    <edge id=":104_20" function="internal">
        <lane id=":104_20_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.28" shape="244.44,243.04 245.41,241.52 245.82,239.08"/>
    </edge>
    <edge id=":104_21" function="internal">
        <lane id=":104_21_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="14.34" shape="244.94,248.57 245.22,248.62 248.91,250.96 251.07,254.77 251.68,260.04"/>
    </edge>
    <edge id=":104_12" function="internal">
        <lane id=":104_12_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.75" shape="245.28,259.87 244.99,257.41 243.99,255.64 243.79,255.51"/>
    </edge>
    <edge id=":104_13" function="internal">
        <lane id=":104_13_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="245.28,259.87 245.82,239.08"/>
        <lane id=":104_13_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="20.80" shape="248.48,259.96 249.02,239.16"/>
    </edge>
    <edge id=":104_15" function="internal">
        <lane id=":104_15_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="5.01" shape="248.48,259.96 249.32,255.01"/>
    </edge>
    <edge id=":104_22" function="internal">
        <lane id=":104_22_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="6.51" length="4.28" shape="243.79,255.51 242.27,254.54 239.83,254.13"/>
    </edge>
    <edge id=":104_23" function="internal">
        <lane id=":104_23_0" index="0" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="9.26" length="14.34" shape="249.32,255.01 249.37,254.73 251.71,251.04 255.52,248.88 260.79,248.27"/>
    </edge>
    <edge id=":104_c0" function="crossing" crossingEdges="901#1 -901#1">
        <lane id=":104_c0_0" index="0" allow="pedestrian" speed="2.78" length="12.80" width="4.00" shape="258.91,243.42 258.58,256.22" outlineShape="260.91,243.47 260.58,256.27 259.36,256.35 258.35,256.65 257.56,257.19 256.98,257.95 256.86,258.28 256.58,256.16 256.91,243.37 257.30,241.27 257.41,241.60 257.94,242.39 258.70,242.97 259.69,243.33"/>
    </edge>
    <edge id=":104_c1" function="crossing" crossingEdges="-902#0 902#0">
        <lane id=":104_c1_0" index="0" allow="pedestrian" speed="2.78" length="12.80" width="4.00" shape="244.17,241.04 256.97,241.37" outlineShape="244.22,239.04 257.02,239.37 257.12,239.37 257.02,239.37 257.10,240.59 257.41,241.60 257.94,242.39 258.70,242.97 259.03,243.09 256.91,243.37 244.12,243.03 242.02,242.65 242.35,242.55 243.14,242.01 243.72,241.25 244.08,240.26"/>
    </edge>
    <edge id=":104_c2" function="crossing" crossingEdges="-901#0 901#0">
        <lane id=":104_c2_0" index="0" allow="pedestrian" speed="2.78" length="12.80" width="4.00" shape="241.79,255.78 242.12,242.98" outlineShape="239.79,255.73 240.12,242.93 241.34,242.85 242.35,242.55 243.14,242.01 243.72,241.25 243.84,240.92 244.12,243.04 243.79,255.83 243.40,257.93 243.29,257.60 242.76,256.81 242.00,256.23 241.01,255.87"/>
    </edge>
    <edge id=":104_c3" function="crossing" crossingEdges="902#1 -902#1">
        <lane id=":104_c3_0" index="0" allow="pedestrian" speed="2.78" length="12.80" width="4.00" shape="256.53,258.16 243.73,257.83" outlineShape="256.48,260.16 243.68,259.83 243.58,259.83 243.68,259.83 243.60,258.61 243.29,257.60 242.76,256.81 242.00,256.23 241.67,256.11 243.79,255.83 256.58,256.17 258.68,256.55 258.35,256.65 257.56,257.19 256.98,257.95 256.62,258.94"/>
    </edge>
    <edge id=":104_w0" function="walkingarea">
        <lane id=":104_w0_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="256.48,260.16 258.48,260.22 260.53,258.27 260.58,256.27 259.36,256.35 258.35,256.65 257.56,257.19 256.98,257.95 256.62,258.94"/>
    </edge>
    <edge id=":104_w1" function="walkingarea">
        <lane id=":104_w1_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="260.91,243.47 260.97,241.47 259.02,239.42 257.02,239.37 257.10,240.59 257.41,241.60 257.94,242.39 258.70,242.97 259.69,243.33"/>
    </edge>
    <edge id=":104_w2" function="walkingarea">
        <lane id=":104_w2_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="244.22,239.04 242.22,238.98 240.17,240.93 240.12,242.93 241.34,242.85 242.35,242.55 243.14,242.01 243.72,241.25 244.08,240.26"/>
    </edge>
    <edge id=":104_w3" function="walkingarea">
        <lane id=":104_w3_0" index="0" allow="pedestrian" speed="2.78" length="3.30" width="4.00" shape="239.79,255.73 239.73,257.73 241.68,259.78 243.68,259.83 243.60,258.61 243.29,257.60 242.76,256.81 242.00,256.23 241.01,255.87"/>
    </edge>
    <edge id=":107_w0" function="walkingarea">
        <lane id=":107_w0_0" index="0" allow="pedestrian" speed="2.78" length="14.80" width="2.00" shape="500.53,262.50 500.48,264.50 500.92,247.70 500.87,249.70"/>
    </edge>
    <edge id=":108_w0" function="walkingarea">
        <lane id=":108_w0_0" index="0" allow="pedestrian" speed="2.78" length="14.80" width="2.00" shape="263.23,0.17 265.23,0.22 248.43,-0.22 250.43,-0.17"/>
    </edge>
    <edge id=":113_w0" function="walkingarea">
        <lane id=":113_w0_0" index="0" allow="pedestrian" speed="2.78" length="14.80" width="2.00" shape="237.47,499.02 235.47,498.97 252.27,499.41 250.27,499.36"/>
    </edge>

    <edge id="-901#0" from="104" to="101" name="Mill Road" priority="11" type="highway.secondary" shape="250.35,249.60 235.33,249.21 190.27,248.04 0.00,243.10">
        <lane id="-901#0_0" index="0" allow="pedestrian" speed="13.89" length="240.03" width="2.00" shape="239.76,256.73 235.14,256.61 190.08,255.44 -0.19,250.50"/>
        <lane id="-901#0_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="239.83,254.13 235.21,254.01 190.15,252.84 -0.12,247.90"/>
        <lane id="-901#0_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="239.91,250.93 235.29,250.81 190.23,249.64 -0.04,244.70"/>
    </edge>
    <edge id="-901#1" from="107" to="104" name="Mill Road" priority="11" type="highway.secondary" shape="500.70,256.10 310.43,251.16 265.37,249.99 250.35,249.60">
        <lane id="-901#1_0" index="0" allow="pedestrian" speed="13.89" length="240.03" width="2.00" shape="500.51,263.50 310.24,258.56 265.18,257.39 260.56,257.27"/>
        <lane id="-901#1_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="500.58,260.90 310.31,255.96 265.25,254.79 260.62,254.67"/>
        <lane id="-901#1_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="500.66,257.70 310.39,252.76 265.33,251.59 260.71,251.47"/>
    </edge>
    <edge id="-902#0" from="104" to="108" name="North Street" priority="11" type="highway.secondary" shape="250.35,249.60 250.74,234.63 251.90,189.69 256.83,0.00">
        <lane id="-902#0_0" index="0" allow="pedestrian" speed="13.89" length="239.28" width="2.00" shape="243.22,239.01 243.34,234.44 244.50,189.50 249.43,-0.19"/>
        <lane id="-902#0_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.28" shape="245.82,239.08 245.94,234.51 247.10,189.57 252.03,-0.12"/>
        <lane id="-902#0_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.28" shape="249.02,239.16 249.14,234.59 250.30,189.65 255.23,-0.04"/>
    </edge>
    <edge id="-902#1" from="113" to="104" name="North Street" priority="11" type="highway.secondary" shape="243.87,499.19 248.79,309.50 249.96,264.57 250.35,249.60">
        <lane id="-902#1_0" index="0" allow="pedestrian" speed="13.89" length="239.27" width="2.00" shape="236.47,499.00 241.39,309.31 242.56,264.38 242.68,259.80"/>
        <lane id="-902#1_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.27" shape="239.07,499.07 243.99,309.38 245.16,264.45 245.28,259.87"/>
        <lane id="-902#1_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.27" shape="242.27,499.15 247.19,309.46 248.36,264.53 248.48,259.96"/>
    </edge>
    <edge id="901#0" from="101" to="104" name="Mill Road" priority="11" type="highway.secondary" shape="0.00,243.10 190.27,248.04 235.33,249.21 250.35,249.60">
        <lane id="901#0_0" index="0" allow="pedestrian" speed="13.89" length="240.03" width="2.00" shape="0.19,235.70 190.46,240.64 235.52,241.81 240.14,241.93"/>
        <lane id="901#0_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="0.12,238.30 190.39,243.24 235.45,244.41 240.08,244.53"/>
        <lane id="901#0_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="0.04,241.50 190.31,246.44 235.37,247.61 239.99,247.73"/>
    </edge>
    <edge id="901#1" from="104" to="107" name="Mill Road" priority="11" type="highway.secondary" shape="250.35,249.60 265.37,249.99 310.43,251.16 500.70,256.10">
        <lane id="901#1_0" index="0" allow="pedestrian" speed="13.89" length="240.03" width="2.00" shape="260.94,242.47 265.56,242.59 310.62,243.76 500.89,248.70"/>
        <lane id="901#1_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="260.87,245.07 265.49,245.19 310.55,246.36 500.82,251.30"/>
        <lane id="901#1_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="240.03" shape="260.79,248.27 265.41,248.39 310.47,249.56 500.74,254.50"/>
    </edge>
    <edge id="902#0" from="108" to="104" name="North Street" priority="11" type="highway.secondary" shape="256.83,0.00 251.90,189.69 250.74,234.63 250.35,249.60">
        <lane id="902#0_0" index="0" allow="pedestrian" speed="13.89" length="239.28" width="2.00" shape="264.23,0.19 259.30,189.88 258.14,234.82 258.02,239.40"/>
        <lane id="902#0_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.28" shape="261.63,0.12 256.70,189.81 255.54,234.75 255.42,239.33"/>
        <lane id="902#0_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.28" shape="258.43,0.04 253.50,189.73 252.34,234.67 252.22,239.24"/>
    </edge>
    <edge id="902#1" from="104" to="113" name="North Street" priority="11" type="highway.secondary" shape="250.35,249.60 249.96,264.57 248.79,309.50 243.87,499.19">
        <lane id="902#1_0" index="0" allow="pedestrian" speed="13.89" length="239.27" width="2.00" shape="257.48,260.19 257.36,264.76 256.19,309.69 251.27,499.38"/>
        <lane id="902#1_1" index="1" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.27" shape="254.88,260.12 254.76,264.69 253.59,309.62 248.67,499.31"/>
        <lane id="902#1_2" index="2" disallow="pedestrian tram rail_urban rail rail_electric rail_fast ship container cable_car subway aircraft wheelchair scooter drone" speed="13.89" length="239.27" shape="251.68,260.04 251.56,264.61 250.39,309.54 245.47,499.23"/>
    </edge>

    <tlLogic id="104" type="static" programID="0" offset="0">
        <phase duration="13" minDur="7" state="gGGgrrrrgGGgrrrrrGrG"/>
        <phase duration="12" minDur="12" state="gGGgrrrrgGGgrrrrrrrr"/>
        <phase duration="4" state="yyyyrrrryyyyrrrrrrrr"/>
        <phase duration="2" state="rrrrrrrrrrrrrrrrrrrr"/>
        <phase duration="13" minDur="7" state="rrrrgGGgrrrrgGGgGrGr"/>
        <phase duration="12" minDur="12" state="rrrrgGGgrrrrgGGgrrrr"/>
        <phase duration="4" state="rrrryyyyrrrryyyyrrrr"/>
        <phase duration="2" state="rrrrrrrrrrrrrrrrrrrr"/>
    </tlLogic>

    <junction id="101" type="dead_end" x="0.00" y="243.10" incLanes="-901#0_0 -901#0_1 -901#0_2" intLanes="" shape="0.00,243.10 -0.22,251.50 0.00,243.10"/>
    <junction id="104" type="traffic_light" x="250.35" y="249.60" incLanes="-901#1_0 -901#1_1 -901#1_2 902#0_0 902#0_1 902#0_2 901#0_0 901#0_1 901#0_2 -902#1_0 -902#1_1 -902#1_2 :104_w1_0 :104_w2_0 :104_w3_0 :104_w0_0" intLanes=":104_16_0 :104_1_0 :104_1_1 :104_17_0 :104_18_0 :104_5_0 :104_5_1 :104_19_0 :104_20_0 :104_9_0 :104_9_1 :104_21_0 :104_22_0 :104_13_0 :104_13_1 :104_23_0 :104_c0_0 :104_c1_0 :104_c2_0 :104_c3_0" shape="260.53,258.27 260.97,241.47 259.86,241.22 259.48,240.93 259.21,240.54 259.06,240.03 259.02,239.42 242.22,238.98 241.97,240.09 241.68,240.47 241.29,240.74 240.78,240.89 240.17,240.93 239.73,257.73 240.84,257.98 241.22,258.27 241.49,258.66 241.64,259.17 241.68,259.78 258.48,260.22 258.73,259.11 259.02,258.73 259.41,258.46 259.92,258.31">
        <request index="0" response="10010000000000000000" foes="10010000000001100000" cont="1"/>
        <request index="1" response="01011001000000000000" foes="01011111100011100000" cont="0"/>
        <request index="2" response="01011000000010000000" foes="01011111100011100000" cont="0"/>
        <request index="3" response="00111000011010000000" foes="00111110011011100000" cont="1"/>
        <request index="4" response="00110000011000000000" foes="00110000011000000000" cont="1"/>
        <request index="5" response="10100000111000001111" foes="10101000111000001111" cont="0"/>
        <request index="6" response="10100000111000001111" foes="10101000111000001111" cont="0"/>
        <request index="7" response="01100110111000001110" foes="01100110111000001110" cont="1"/>
        <request index="8" response="01100000000000000000" foes="01100110000000000000" cont="1"/>
        <request index="9" response="01010000000010010000" foes="01011110000011111000" cont="0"/>
        <request index="10" response="01011000000010000000" foes="01011110000011111000" cont="0"/>
        <request index="11" response="11001000000010000110" foes="11001110000011100110" cont="1"/>
        <request index="12" response="11000000000000000110" foes="11000000000000000110" cont="1"/>
        <request index="13" response="10100000111100001110" foes="10100000111110001110" cont="0"/>
        <request index="14" response="10100000111100001110" foes="10100000111110001110" cont="0"/>
        <request index="15" response="10010000111001101110" foes="10010000111001101110" cont="1"/>
        <request index="16" response="00000000000000000000" foes="00001000011000011111" cont="0"/>
        <request index="17" response="00000000000000000000" foes="00000110000111111000" cont="0"/>
        <request index="18" response="00000000000000000000" foes="00000001111110000110" cont="0"/>
        <request index="19" response="00000000000000000000" foes="00001111100001100001" cont="0"/>
    </junction>
    <junction id="107" type="dead_end" x="500.70" y="256.10" incLanes="901#1_0 901#1_1 901#1_2" intLanes="" shape="500.70,256.10 500.92,247.70 500.70,256.10"/>
    <junction id="108" type="dead_end" x="256.83" y="0.00" incLanes="-902#0_0 -902#0_1 -902#0_2" intLanes="" shape="256.83,-0.00 248.43,-0.22 256.83,0.00"/>
    <junction id="113" type="dead_end" x="243.87" y="499.19" incLanes="902#1_0 902#1_1 902#1_2" intLanes="" shape="243.87,499.19 252.27,499.41 243.87,499.19"/>

    <junction id=":104_16_0" type="internal" x="256.26" y="256.16" incLanes=":104_0_0" intLanes=":104_5_0 :104_5_1 :104_11_0 :104_c0_0 :104_c3_0"/>
    <junction id=":104_17_0" type="internal" x="255.76" y="250.63" incLanes=":104_3_0 901#0_1 901#0_2" intLanes=":104_5_0 :104_5_1 :104_7_0 :104_8_0 :104_9_0 :104_9_1 :104_13_0 :104_13_1 :104_15_0 :104_c0_0 :104_c1_0"/>
    <junction id=":104_18_0" type="internal" x="256.91" y="243.69" incLanes=":104_4_0" intLanes=":104_9_0 :104_9_1 :104_15_0 :104_c0_0 :104_c1_0"/>
    <junction id=":104_19_0" type="internal" x="251.38" y="244.19" incLanes=":104_7_0 -902#1_1 -902#1_2" intLanes=":104_1_0 :104_1_1 :104_3_0 :104_9_0 :104_9_1 :104_11_0 :104_12_0 :104_13_0 :104_13_1 :104_c1_0 :104_c2_0"/>
    <junction id=":104_20_0" type="internal" x="244.44" y="243.04" incLanes=":104_8_0" intLanes=":104_3_0 :104_13_0 :104_13_1 :104_c1_0 :104_c2_0"/>
    <junction id=":104_21_0" type="internal" x="244.94" y="248.57" incLanes=":104_11_0 -901#1_1 -901#1_2" intLanes=":104_0_0 :104_1_0 :104_1_1 :104_5_0 :104_5_1 :104_7_0 :104_13_0 :104_13_1 :104_15_0 :104_c2_0 :104_c3_0"/>
    <junction id=":104_22_0" type="internal" x="243.79" y="255.51" incLanes=":104_12_0" intLanes=":104_1_0 :104_1_1 :104_7_0 :104_c2_0 :104_c3_0"/>
    <junction id=":104_23_0" type="internal" x="249.32" y="255.01" incLanes=":104_15_0 902#0_1 902#0_2" intLanes=":104_1_0 :104_1_1 :104_3_0 :104_4_0 :104_5_0 :104_5_1 :104_9_0 :104_9_1 :104_11_0 :104_c0_0 :104_c3_0"/>

    <connection from="-901#1" to="902#1" fromLane="1" toLane="1" via=":104_0_0" tl="104" linkIndex="0" dir="r" state="o"/>
    <connection from="-901#1" to="-901#0" fromLane="1" toLane="1" via=":104_1_0" tl="104" linkIndex="1" dir="s" state="o"/>
    <connection from="-901#1" to="-901#0" fromLane="2" toLane="2" via=":104_1_1" tl="104" linkIndex="2" dir="s" state="o"/>
    <connection from="-901#1" to="-902#0" fromLane="2" toLane="2" via=":104_3_0" tl="104" linkIndex="3" dir="l" state="o"/>
    <connection from="-902#1" to="-901#0" fromLane="1" toLane="1" via=":104_12_0" tl="104" linkIndex="12" dir="r" state="o"/>
    <connection from="-902#1" to="-902#0" fromLane="1" toLane="1" via=":104_13_0" tl="104" linkIndex="13" dir="s" state="o"/>
    <connection from="-902#1" to="-902#0" fromLane="2" toLane="2" via=":104_13_1" tl="104" linkIndex="14" dir="s" state="o"/>
    <connection from="-902#1" to="901#1" fromLane="2" toLane="2" via=":104_15_0" tl="104" linkIndex="15" dir="l" state="o"/>
    <connection from="901#0" to="-902#0" fromLane="1" toLane="1" via=":104_8_0" tl="104" linkIndex="8" dir="r" state="o"/>
    <connection from="901#0" to="901#1" fromLane="1" toLane="1" via=":104_9_0" tl="104" linkIndex="9" dir="s" state="o"/>
    <connection from="901#0" to="901#1" fromLane="2" toLane="2" via=":104_9_1" tl="104" linkIndex="10" dir="s" state="o"/>
    <connection from="901#0" to="902#1" fromLane="2" toLane="2" via=":104_11_0" tl="104" linkIndex="11" dir="l" state="o"/>
    <connection from="902#0" to="901#1" fromLane="1" toLane="1" via=":104_4_0" tl="104" linkIndex="4" dir="r" state="o"/>
    <connection from="902#0" to="902#1" fromLane="1" toLane="1" via=":104_5_0" tl="104" linkIndex="5" dir="s" state="o"/>
    <connection from="902#0" to="902#1" fromLane="2" toLane="2" via=":104_5_1" tl="104" linkIndex="6" dir="s" state="o"/>
    <connection from="902#0" to="-901#0" fromLane="2" toLane="2" via=":104_7_0" tl="104" linkIndex="7" dir="l" state="o"/>

    <connection from=":104_0" to="902#1" fromLane="0" toLane="1" via=":104_16_0" dir="r" state="m"/>
    <connection from=":104_16" to="902#1" fromLane="0" toLane="1" dir="r" state="m"/>
    <connection from=":104_1" to="-901#0" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":104_1" to="-901#0" fromLane="1" toLane="2" dir="s" state="M"/>
    <connection from=":104_3" to="-902#0" fromLane="0" toLane="2" via=":104_17_0" dir="l" state="m"/>
    <connection from=":104_17" to="-902#0" fromLane="0" toLane="2" dir="l" state="m"/>
    <connection from=":104_4" to="901#1" fromLane="0" toLane="1" via=":104_18_0" dir="r" state="m"/>
    <connection from=":104_18" to="901#1" fromLane="0" toLane="1" dir="r" state="m"/>
    <connection from=":104_5" to="902#1" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":104_5" to="902#1" fromLane="1" toLane="2" dir="s" state="M"/>
    <connection from=":104_7" to="-901#0" fromLane="0" toLane="2" via=":104_19_0" dir="l" state="m"/>
    <connection from=":104_19" to="-901#0" fromLane="0" toLane="2" dir="l" state="m"/>
    <connection from=":104_8" to="-902#0" fromLane="0" toLane="1" via=":104_20_0" dir="r" state="m"/>
    <connection from=":104_20" to="-902#0" fromLane="0" toLane="1" dir="r" state="m"/>
    <connection from=":104_9" to="901#1" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":104_9" to="901#1" fromLane="1" toLane="2" dir="s" state="M"/>
    <connection from=":104_11" to="902#1" fromLane="0" toLane="2" via=":104_21_0" dir="l" state="m"/>
    <connection from=":104_21" to="902#1" fromLane="0" toLane="2" dir="l" state="m"/>
    <connection from=":104_12" to="-901#0" fromLane="0" toLane="1" via=":104_22_0" dir="r" state="m"/>
    <connection from=":104_22" to="-901#0" fromLane="0" toLane="1" dir="r" state="m"/>
    <connection from=":104_13" to="-902#0" fromLane="0" toLane="1" dir="s" state="M"/>
    <connection from=":104_13" to="-902#0" fromLane="1" toLane="2" dir="s" state="M"/>
    <connection from=":104_15" to="901#1" fromLane="0" toLane="2" via=":104_23_0" dir="l" state="m"/>
    <connection from=":104_23" to="901#1" fromLane="0" toLane="2" dir="l" state="m"/>

    <connection from=":101_w0" to="901#0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="-901#0" to=":101_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_c0" to=":104_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_c1" to=":104_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_c2" to=":104_w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_c3" to=":104_w3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_w0" to=":104_c3" fromLane="0" toLane="0" tl="104" linkIndex="19" dir="s" state="M"/>
    <connection from=":104_w0" to="902#1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="-901#1" to=":104_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_w1" to=":104_c0" fromLane="0" toLane="0" tl="104" linkIndex="16" dir="s" state="M"/>
    <connection from=":104_w1" to="901#1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="902#0" to=":104_w1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_w2" to=":104_c1" fromLane="0" toLane="0" tl="104" linkIndex="17" dir="s" state="M"/>
    <connection from=":104_w2" to="-902#0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="901#0" to=":104_w2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":104_w3" to=":104_c2" fromLane="0" toLane="0" tl="104" linkIndex="18" dir="s" state="M"/>
    <connection from=":104_w3" to="-901#0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="-902#1" to=":104_w3" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":107_w0" to="-901#1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="901#1" to=":107_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":108_w0" to="902#0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="-902#0" to=":108_w0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":113_w0" to="-902#1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from="902#1" to=":113_w0" fromLane="0" toLane="0" dir="s" state="M"/>
</net>