package robot

import (
	"testing"

	"example.com/ashinami/network"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte("robot: {step_time: 0.2, servos: {min: 1300, slew: 4000, lift: {centre: 1400}, a_swing: {direction: reversed}}}"))
	f.Add([]byte("robot: {caution: {gait: synchronous, cue_time: 4, threshold: 0.4, parameters: {sigma: 0.2}}}"))
	net, _ := network.Parse("n.bnet", []byte("a, !b_lift\nb_lift, a"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse("r.yaml", data, net)
		if err != nil {
			return
		}
		for _, s := range r.Servos {
			if !(400 <= s.Min && s.Min <= s.Centre && s.Centre <= s.Max && s.Max <= 2600 && s.Slew > 0) {
				t.Errorf("%+v could drive a servo past its ends", s)
			}
		}
		if !(r.StepTime() > 0) || r.Caution != nil && (r.Caution.Mode != 0 || !(r.Caution.Threshold > 0)) {
			t.Errorf("%+v was accepted", r)
		}
	})
}
