<?xml version='1.0' encoding='UTF-8'?>
<routes>
    <vType id="car" vClass="passenger"/>
    <vehicle id="car0" type="car" depart="25211.21" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car1" type="car" depart="25213.66" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car2" type="car" depart="25228.56" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car3" type="car" depart="25232.18" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car4" type="car" depart="25249.56" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car5" type="car" depart="25250.73" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car6" type="car" depart="25259.67" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car7" type="car" depart="25260.18" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car8" type="car" depart="25271.19" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car9" type="car" depart="25292.71" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car10" type="car" depart="25302.57" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car11" type="car" depart="25311.95" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car12" type="car" depart="25343.02" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car13" type="car" depart="25356.72" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car14" type="car" depart="25361.44" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car15" type="car" depart="25372.77" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car16" type="car" depart="25390.78" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car17" type="car" depart="25402.11" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car18" type="car" depart="25407.56" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car19" type="car" depart="25410.11" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car20" type="car" depart="25419.73" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car21" type="car" depart="25433.06" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car22" type="car" depart="25444.10" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car23" type="car" depart="25453.20" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car24" type="car" depart="25455.31" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car25" type="car" depart="25459.24" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car26" type="car" depart="25474.28" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car27" type="car" depart="25479.77" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car28" type="car" depart="25488.37" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car29" type="car" depart="25499.53" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car30" type="car" depart="25572.45" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car31" type="car" depart="25583.70" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car32" type="car" depart="25587.03" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car33" type="car" depart="25589.04" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car34" type="car" depart="25593.78" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car35" type="car" depart="25609.67" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car36" type="car" depart="25634.76" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car37" type="car" depart="25649.10" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car38" type="car" depart="25674.63" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car39" type="car" depart="25675.78" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car40" type="car" depart="25683.62" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car41" type="car" depart="25698.08" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car42" type="car" depart="25712.00" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car43" type="car" depart="25716.99" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car44" type="car" depart="25719.54" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car45" type="car" depart="25720.55" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car46" type="car" depart="25723.68" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car47" type="car" depart="25728.31" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car48" type="car" depart="25738.01" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car49" type="car" depart="25739.75" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car50" type="car" depart="25742.82" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car51" type="car" depart="25746.21" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car52" type="car" depart="25749.37" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car53" type="car" depart="25781.44" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car54" type="car" depart="25811.79" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car55" type="car" depart="25821.38" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car56" type="car" depart="25829.05" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car57" type="car" depart="25835.58" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car58" type="car" depart="25837.78" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car59" type="car" depart="25847.26" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car60" type="car" depart="25849.69" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car61" type="car" depart="25862.23" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car62" type="car" depart="25863.78" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car63" type="car" depart="25877.50" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car64" type="car" depart="25879.48" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car65" type="car" depart="25882.39" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car66" type="car" depart="25882.58" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car67" type="car" depart="25890.03" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car68" type="car" depart="25892.10" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car69" type="car" depart="25900.08" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car70" type="car" depart="25918.18" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car71" type="car" depart="25943.23" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car72" type="car" depart="25958.64" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car73" type="car" depart="25979.82" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car74" type="car" depart="25980.81" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car75" type="car" depart="25993.02" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car76" type="car" depart="25997.34" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car77" type="car" depart="26018.27" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car78" type="car" depart="26021.54" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car79" type="car" depart="26025.14" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car80" type="car" depart="26061.54" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car81" type="car" depart="26069.11" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car82" type="car" depart="26083.87" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car83" type="car" depart="26105.90" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car84" type="car" depart="26107.32" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car85" type="car" depart="26112.23" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car86" type="car" depart="26112.89" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car87" type="car" depart="26120.68" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car88" type="car" depart="26141.58" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car89" type="car" depart="26142.77" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car90" type="car" depart="26167.14" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car91" type="car" depart="26168.01" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car92" type="car" depart="26185.71" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car93" type="car" depart="26201.11" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car94" type="car" depart="26204.37" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car95" type="car" depart="26224.65" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car96" type="car" depart="26232.16" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car97" type="car" depart="26244.52" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car98" type="car" depart="26245.07" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car99" type="car" depart="26248.15" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car100" type="car" depart="26259.18" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car101" type="car" depart="26263.04" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car102" type="car" depart="26263.74" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car103" type="car" depart="26269.01" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car104" type="car" depart="26280.29" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car105" type="car" depart="26287.55" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car106" type="car" depart="26333.16" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car107" type="car" depart="26353.15" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car108" type="car" depart="26355.69" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car109" type="car" depart="26358.55" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car110" type="car" depart="26359.67" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car111" type="car" depart="26366.90" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car112" type="car" depart="26382.10" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car113" type="car" depart="26389.00" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car114" type="car" depart="26425.37" departLane="best" departSpeed="max">
        <route edges="-902#1 -901#0"/>
    </vehicle>
    <vehicle id="car115" type="car" depart="26431.03" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car116" type="car" depart="26432.79" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car117" type="car" depart="26434.90" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car118" type="car" depart="26444.52" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car119" type="car" depart="26457.00" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car120" type="car" depart="26462.36" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car121" type="car" depart="26477.83" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car122" type="car" depart="26479.11" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car123" type="car" depart="26485.42" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car124" type="car" depart="26487.04" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car125" type="car" depart="26511.76" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car126" type="car" depart="26529.84" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car127" type="car" depart="26532.56" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car128" type="car" depart="26538.92" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car129" type="car" depart="26549.55" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car130" type="car" depart="26550.33" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car131" type="car" depart="26554.91" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car132" type="car" depart="26562.89" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car133" type="car" depart="26571.89" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car134" type="car" depart="26576.88" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car135" type="car" depart="26622.35" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car136" type="car" depart="26632.77" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car137" type="car" depart="26635.17" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car138" type="car" depart="26637.19" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car139" type="car" depart="26646.72" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car140" type="car" depart="26649.56" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car141" type="car" depart="26651.59" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car142" type="car" depart="26655.13" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car143" type="car" depart="26663.34" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car144" type="car" depart="26664.92" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car145" type="car" depart="26671.09" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car146" type="car" depart="26672.73" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car147" type="car" depart="26700.21" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car148" type="car" depart="26705.29" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car149" type="car" depart="26706.88" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car150" type="car" depart="26721.91" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car151" type="car" depart="26728.74" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car152" type="car" depart="26732.02" departLane="best" departSpeed="max">
        <route edges="-902#1 -901#0"/>
    </vehicle>
    <vehicle id="car153" type="car" depart="26734.85" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car154" type="car" depart="26735.90" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car155" type="car" depart="26740.93" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car156" type="car" depart="26744.16" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car157" type="car" depart="26752.25" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car158" type="car" depart="26758.58" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car159" type="car" depart="26758.73" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car160" type="car" depart="26761.98" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car161" type="car" depart="26783.39" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car162" type="car" depart="26798.82" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car163" type="car" depart="26806.02" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car164" type="car" depart="26807.89" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car165" type="car" depart="26811.68" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car166" type="car" depart="26815.96" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car167" type="car" depart="26826.61" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car168" type="car" depart="26845.08" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car169" type="car" depart="26846.50" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car170" type="car" depart="26866.22" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car171" type="car" depart="26882.08" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car172" type="car" depart="26887.20" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car173" type="car" depart="26891.24" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car174" type="car" depart="26894.12" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car175" type="car" depart="26906.42" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car176" type="car" depart="26917.25" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car177" type="car" depart="26920.30" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car178" type="car" depart="26956.44" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car179" type="car" depart="26956.52" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car180" type="car" depart="26962.43" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car181" type="car" depart="26969.56" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car182" type="car" depart="26978.82" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car183" type="car" depart="26981.44" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car184" type="car" depart="26990.24" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car185" type="car" depart="26993.00" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car186" type="car" depart="26999.76" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car187" type="car" depart="27012.63" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car188" type="car" depart="27016.92" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car189" type="car" depart="27020.67" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car190" type="car" depart="27025.49" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car191" type="car" depart="27028.52" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car192" type="car" depart="27034.61" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car193" type="car" depart="27051.03" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car194" type="car" depart="27060.08" departLane="best" departSpeed="max">
        <route edges="-902#1 -901#0"/>
    </vehicle>
    <vehicle id="car195" type="car" depart="27060.14" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car196" type="car" depart="27064.30" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car197" type="car" depart="27092.41" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car198" type="car" depart="27099.43" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car199" type="car" depart="27100.45" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car200" type="car" depart="27102.72" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car201" type="car" depart="27110.51" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car202" type="car" depart="27142.74" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car203" type="car" depart="27144.94" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car204" type="car" depart="27155.40" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car205" type="car" depart="27158.84" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car206" type="car" depart="27183.91" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car207" type="car" depart="27189.96" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car208" type="car" depart="27203.06" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car209" type="car" depart="27208.48" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car210" type="car" depart="27212.05" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car211" type="car" depart="27232.19" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car212" type="car" depart="27236.38" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car213" type="car" depart="27256.23" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car214" type="car" depart="27260.66" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car215" type="car" depart="27263.78" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car216" type="car" depart="27285.70" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car217" type="car" depart="27307.25" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car218" type="car" depart="27349.66" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car219" type="car" depart="27357.37" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car220" type="car" depart="27363.44" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car221" type="car" depart="27379.72" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car222" type="car" depart="27385.26" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car223" type="car" depart="27391.79" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car224" type="car" depart="27407.56" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car225" type="car" depart="27408.92" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car226" type="car" depart="27409.94" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car227" type="car" depart="27430.51" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car228" type="car" depart="27445.21" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car229" type="car" depart="27447.61" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car230" type="car" depart="27456.68" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car231" type="car" depart="27471.45" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car232" type="car" depart="27473.93" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car233" type="car" depart="27480.51" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car234" type="car" depart="27490.70" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car235" type="car" depart="27497.59" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car236" type="car" depart="27500.86" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car237" type="car" depart="27518.02" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car238" type="car" depart="27519.24" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car239" type="car" depart="27522.31" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car240" type="car" depart="27531.97" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car241" type="car" depart="27533.93" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car242" type="car" depart="27546.44" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car243" type="car" depart="27562.43" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car244" type="car" depart="27573.64" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car245" type="car" depart="27606.44" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car246" type="car" depart="27617.75" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car247" type="car" depart="27622.95" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car248" type="car" depart="27629.90" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car249" type="car" depart="27656.83" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car250" type="car" depart="27660.47" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car251" type="car" depart="27678.59" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car252" type="car" depart="27692.50" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car253" type="car" depart="27704.75" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car254" type="car" depart="27710.31" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car255" type="car" depart="27710.53" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car256" type="car" depart="27717.51" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car257" type="car" depart="27718.64" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car258" type="car" depart="27722.61" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car259" type="car" depart="27732.67" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car260" type="car" depart="27745.04" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car261" type="car" depart="27746.34" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car262" type="car" depart="27750.46" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car263" type="car" depart="27777.40" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car264" type="car" depart="27780.37" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car265" type="car" depart="27780.94" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car266" type="car" depart="27802.49" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car267" type="car" depart="27816.82" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car268" type="car" depart="27823.86" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car269" type="car" depart="27825.55" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car270" type="car" depart="27833.78" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car271" type="car" depart="27864.28" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car272" type="car" depart="27889.22" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car273" type="car" depart="27896.14" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car274" type="car" depart="27902.25" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car275" type="car" depart="27904.04" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car276" type="car" depart="27915.50" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car277" type="car" depart="27931.49" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car278" type="car" depart="27933.11" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car279" type="car" depart="27960.39" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car280" type="car" depart="27964.00" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car281" type="car" depart="27973.16" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car282" type="car" depart="27987.88" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car283" type="car" depart="27989.63" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car284" type="car" depart="27997.55" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car285" type="car" depart="27998.89" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car286" type="car" depart="28000.25" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car287" type="car" depart="28007.08" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car288" type="car" depart="28009.91" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car289" type="car" depart="28015.85" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car290" type="car" depart="28024.05" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car291" type="car" depart="28033.62" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car292" type="car" depart="28035.19" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car293" type="car" depart="28050.56" departLane="best" departSpeed="max">
        <route edges="-902#1 -901#0"/>
    </vehicle>
    <vehicle id="car294" type="car" depart="28054.28" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car295" type="car" depart="28060.48" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car296" type="car" depart="28063.08" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car297" type="car" depart="28069.06" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car298" type="car" depart="28081.20" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car299" type="car" depart="28089.68" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car300" type="car" depart="28109.80" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car301" type="car" depart="28161.83" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car302" type="car" depart="28181.29" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car303" type="car" depart="28204.15" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car304" type="car" depart="28206.98" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car305" type="car" depart="28216.72" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car306" type="car" depart="28234.44" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car307" type="car" depart="28240.30" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car308" type="car" depart="28252.58" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car309" type="car" depart="28259.89" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car310" type="car" depart="28279.28" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car311" type="car" depart="28284.13" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car312" type="car" depart="28286.94" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car313" type="car" depart="28288.43" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car314" type="car" depart="28294.74" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car315" type="car" depart="28296.85" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car316" type="car" depart="28300.36" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car317" type="car" depart="28303.08" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car318" type="car" depart="28349.65" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car319" type="car" depart="28351.20" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car320" type="car" depart="28357.32" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car321" type="car" depart="28358.50" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car322" type="car" depart="28378.90" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car323" type="car" depart="28389.59" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car324" type="car" depart="28398.19" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car325" type="car" depart="28400.87" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car326" type="car" depart="28422.94" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
    <vehicle id="car327" type="car" depart="28425.49" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car328" type="car" depart="28427.10" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car329" type="car" depart="28433.54" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car330" type="car" depart="28456.67" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car331" type="car" depart="28473.52" departLane="best" departSpeed="max">
        <route edges="-902#1 -901#0"/>
    </vehicle>
    <vehicle id="car332" type="car" depart="28479.67" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car333" type="car" depart="28505.73" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car334" type="car" depart="28518.73" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car335" type="car" depart="28528.94" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car336" type="car" depart="28540.26" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car337" type="car" depart="28562.05" departLane="best" departSpeed="max">
        <route edges="-901#1 -902#0"/>
    </vehicle>
    <vehicle id="car338" type="car" depart="28574.11" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car339" type="car" depart="28578.53" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car340" type="car" depart="28593.95" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car341" type="car" depart="28603.11" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car342" type="car" depart="28606.15" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car343" type="car" depart="28613.88" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car344" type="car" depart="28615.81" departLane="best" departSpeed="max">
        <route edges="-902#1 901#1"/>
    </vehicle>
    <vehicle id="car345" type="car" depart="28622.71" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car346" type="car" depart="28673.96" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car347" type="car" depart="28677.36" departLane="best" departSpeed="max">
        <route edges="-902#1 -902#0"/>
    </vehicle>
    <vehicle id="car348" type="car" depart="28710.80" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car349" type="car" depart="28726.14" departLane="best" departSpeed="max">
        <route edges="902#0 901#1"/>
    </vehicle>
    <vehicle id="car350" type="car" depart="28731.33" departLane="best" departSpeed="max">
        <route edges="-901#1 -901#0"/>
    </vehicle>
    <vehicle id="car351" type="car" depart="28736.97" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car352" type="car" depart="28748.55" departLane="best" departSpeed="max">
        <route edges="901#0 -902#0"/>
    </vehicle>
    <vehicle id="car353" type="car" depart="28751.66" departLane="best" departSpeed="max">
        <route edges="902#0 -901#0"/>
    </vehicle>
    <vehicle id="car354" type="car" depart="28754.37" departLane="best" departSpeed="max">
        <route edges="-901#1 902#1"/>
    </vehicle>
    <vehicle id="car355" type="car" depart="28761.62" departLane="best" departSpeed="max">
        <route edges="901#0 901#1"/>
    </vehicle>
    <vehicle id="car356" type="car" depart="28768.85" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car357" type="car" depart="28776.46" departLane="best" departSpeed="max">
        <route edges="902#0 902#1"/>
    </vehicle>
    <vehicle id="car358" type="car" depart="28782.19" departLane="best" departSpeed="max">
        <route edges="901#0 902#1"/>
    </vehicle>
</routes>
