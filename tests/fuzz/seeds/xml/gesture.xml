<Gesture Name="a~01" Subject="1" Speed="fast"><Stroke><Point X="1" Y="2,5" T="0" Pressure="128"/><Point X="3" Y="4" T="8"/></Stroke></Gesture>
