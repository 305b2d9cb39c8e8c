package study_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/ashinami/study"
)

func Example() {
	s, err := study.Parse("rings.yaml", []byte("{shards: 2, census: {family: permutation, neurons: 6, weights: ++-}}"))
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "shards")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	folder, err := s.Open(dir, false)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	for shard := range s.Shards {
		_, err := folder.Merge(ctx)
		fmt.Println(err)
		if err := folder.Run(ctx, []int{shard}, nil); err != nil {
			log.Fatal(err)
		}
	}
	result, err := folder.Merge(ctx)
	if err != nil {
		log.Fatal(err)
	}
	count := result.Tally.Class(0)
	fmt.Println(count.Networks(), "networks")
	// Output:
	// shards 0-1 are missing
	// shard 1 is missing
	// 720 networks
}
