# Arty A7-100T by Digilent. Pins are from Arty-A7-100-Master.xdc in the maker's digilent-xdc.
name: arty-a7-100t
family: xc7
device: xc7a100tcsg324-1
clock_pin: E3
clock_hz: 100000000
rx_pin: A9
buttons: {BTN0: D9, BTN1: C9, BTN2: B9, BTN3: B8, SW0: A8, SW1: C11, SW2: C10, SW3: A10}
leds: {LD4: H5, LD5: J5, LD6: T9, LD7: T10}
pins: {JA1: G13, JA2: B11, JA3: A11, JA4: D12, JA7: D13, JA8: B18, JA9: A18, JA10: K16,
       JD1: D4, JD2: D3, JD3: F4, JD4: F3, JD7: E2, JD8: D2, JD9: H2, JD10: G2,
       JB1: E15, JB2: E16, JB3: D15, JB4: C15, JB7: J17, JB8: J18, JB9: K15, JB10: J15,
       JC1: U12, JC2: V12, JC3: V10, JC4: V11, JC7: U14, JC8: V14, JC9: T13, JC10: U13}
