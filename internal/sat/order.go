package sat

const (
	// activityDecay is how much of its activity a variable keeps at each conflict, so about the last 50 conflicts
	// count. Lower values follow the search more closely, and forget more.
	activityDecay = 0.98
	// maxIncrement is where activities are scaled down, well before a float64 overflows.
	maxIncrement = 1e100
)

// order is the VSIDS heuristic: a heap of variables, with those most active in recent conflicts on top.
type order struct {
	activity  []float64
	increment float64
	heap      []int32
	place     []int32 // each variable's index in the heap, or -1
}

func (o *order) addVariable() {
	o.activity = append(o.activity, 0)
	o.place = append(o.place, -1)
	o.enqueue(int32(len(o.place) - 1))
}

func (o *order) enqueue(v int32) {
	if o.place[v] < 0 {
		o.heap = append(o.heap, v)
		o.siftUp(v, int32(len(o.heap)-1))
	}
}

func (o *order) bump(v int32) {
	o.activity[v] += o.increment
	if o.place[v] >= 0 {
		o.siftUp(v, o.place[v])
	}
}

// decay makes later bumps count for more.
func (o *order) decay() {
	o.increment /= activityDecay
	if o.increment > maxIncrement {
		o.increment /= maxIncrement
		for v := range o.activity {
			o.activity[v] /= maxIncrement
		}
	}
}

func (o *order) put(v, at int32) {
	o.heap[at] = v
	o.place[v] = at
}

func (o *order) siftUp(v, at int32) {
	for ; at > 0 && o.activity[o.heap[(at-1)/2]] < o.activity[v]; at = (at - 1) / 2 {
		o.put(o.heap[(at-1)/2], at)
	}
	o.put(v, at)
}

func (o *order) pop() int32 {
	size := int32(len(o.heap) - 1)
	top, last := o.heap[0], o.heap[size]
	at := int32(0)
	for child := int32(1); child < size; at, child = child, 2*child+1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[last] {
			break
		}
		o.put(o.heap[child], at)
	}
	o.put(last, at)
	o.heap = o.heap[:size]
	o.place[top] = -1
	return top
}
